# The zonal model of Couzin and others (2002), and its memory. Cues widen the zone of alignment from 1 m to 4 m
# and narrow it again, holding each width for 200 s. At 2 m the school mills on the way up (at 1000 s), but
# swims in parallel on the way down (at 4200 s):
#   throng simulate couzin --seconds 1000 --seed 2
version: 1
duration: 5000
step_rate: 10
camera: {position: [0, 8, 30], look_at: [0, 0, 0]}

populations:
  fish:
    type: flock
    count: 100
    body: {type: fish, length: 1}
    start: {type: ball, radius: 6}
    speed: 3
    speed_spread: 0
    turn_rate: 40
    error: 2.865 # 0.05 radians
    level: 0
    behaviors:
      - {type: school, repel: 1, align: 1, attract: 14, field_of_view: 270}

cues:
  - {at: 200, do: set, key: populations.fish.behaviors.school.align, value: 1.25}
  - {at: 400, do: set, key: populations.fish.behaviors.school.align, value: 1.5}
  - {at: 600, do: set, key: populations.fish.behaviors.school.align, value: 1.75}
  - {at: 800, do: set, key: populations.fish.behaviors.school.align, value: 2}
  - {at: 1000, do: set, key: populations.fish.behaviors.school.align, value: 2.25}
  - {at: 1200, do: set, key: populations.fish.behaviors.school.align, value: 2.5}
  - {at: 1400, do: set, key: populations.fish.behaviors.school.align, value: 2.75}
  - {at: 1600, do: set, key: populations.fish.behaviors.school.align, value: 3}
  - {at: 1800, do: set, key: populations.fish.behaviors.school.align, value: 3.25}
  - {at: 2000, do: set, key: populations.fish.behaviors.school.align, value: 3.5}
  - {at: 2200, do: set, key: populations.fish.behaviors.school.align, value: 3.75}
  - {at: 2400, do: set, key: populations.fish.behaviors.school.align, value: 4}
  - {at: 2600, do: set, key: populations.fish.behaviors.school.align, value: 3.75}
  - {at: 2800, do: set, key: populations.fish.behaviors.school.align, value: 3.5}
  - {at: 3000, do: set, key: populations.fish.behaviors.school.align, value: 3.25}
  - {at: 3200, do: set, key: populations.fish.behaviors.school.align, value: 3}
  - {at: 3400, do: set, key: populations.fish.behaviors.school.align, value: 2.75}
  - {at: 3600, do: set, key: populations.fish.behaviors.school.align, value: 2.5}
  - {at: 3800, do: set, key: populations.fish.behaviors.school.align, value: 2.25}
  - {at: 4000, do: set, key: populations.fish.behaviors.school.align, value: 2}
  - {at: 4200, do: set, key: populations.fish.behaviors.school.align, value: 1.75}
  - {at: 4400, do: set, key: populations.fish.behaviors.school.align, value: 1.5}
  - {at: 4600, do: set, key: populations.fish.behaviors.school.align, value: 1.25}
  - {at: 4800, do: set, key: populations.fish.behaviors.school.align, value: 1}
