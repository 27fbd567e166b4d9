# "The whale passes the left screen at 0:42." The places are from throng locate.
version: 1
cues:
  - at: 12
    do: path
    who: whale
    through:
      - {at: 42, position: [-12.2, -8, 3.7]}
      - {at: 47, position: [-11, -7.5, -6]}
