name: Level 8
description: "Designed with seed 821608897 for a curve of 80%..20%, for the random agent."
agent: random
require: 31.3%..35.3%
map: |
  . . . P P
  . G . . .
  . . . . .
  . . P . W
  A . . . .
