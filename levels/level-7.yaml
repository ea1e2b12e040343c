name: Level 7
description: "Designed with seed 821608897 for a curve of 80%..20%, for the random agent."
agent: random
require: 38%..42%
map: |
  . P . . .
  . . . W .
  P G . . .
  . . . . .
  A . . . .
