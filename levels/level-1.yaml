name: Level 1
description: "Designed with seed 821608897 for a curve of 80%..20%, for the random agent."
agent: random
require: 78%..82%
map: |
  . . . . .
  . . . . P
  . . . . W
  . . G . .
  A . . . .
