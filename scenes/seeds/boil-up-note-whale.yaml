# "The whale passes the left screen at 0:42." The places are from throng locate.
version: 1
cues:
  - at: 12
    do: path
    who: whale
    through:
      - {at: 42, position: [-5.9, -8, 0.6]}
      - {at: 47, position: [-3, -8, -9]}
