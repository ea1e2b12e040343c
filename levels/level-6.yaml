name: Level 6
description: "Designed with seed 821608897 for a curve of 80%..20%, for the random agent."
agent: random
require: 44.7%..48.7%
map: |
  . . . P .
  . . . P .
  . . G . .
  . . W . .
  A . . . .
