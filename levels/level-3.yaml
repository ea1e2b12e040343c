name: Level 3
description: "Designed with seed 821608897 for a curve of 80%..20%, for the random agent."
agent: random
require: 64.7%..68.7%
map: |
  P . . W .
  G . . . .
  . . . . .
  . . . . .
  A . . . .
