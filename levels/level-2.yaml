name: Level 2
description: "Designed with seed 821608897 for a curve of 80%..20%, for the random agent."
agent: random
require: 71.3%..75.3%
map: |
  . . . . .
  . . . . .
  . G . . .
  . . . . W
  A . . . P
