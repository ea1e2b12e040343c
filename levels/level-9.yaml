name: Level 9
description: "Designed with seed 821608897 for a curve of 80%..20%, for the random agent."
agent: random
require: 24.7%..28.7%
map: |
  . . . W .
  G . . P .
  . . . . .
  . . P P .
  A . . . .
