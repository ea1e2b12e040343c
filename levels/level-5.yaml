name: Level 5
description: "Designed with seed 821608897 for a curve of 80%..20%, for the random agent."
agent: random
require: 51.3%..55.3%
map: |
  . . . . W
  . . . P .
  . . . . .
  . . . G P
  A . . . .
