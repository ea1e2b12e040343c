name: Level 10
description: "Designed with seed 821608897 for a curve of 80%..20%, for the random agent."
agent: random
require: 18%..22%
map: |
  W . . . .
  P . . . .
  P . G . .
  P . . . .
  A . . . .
