name: Level 4
description: "Designed with seed 821608897 for a curve of 80%..20%, for the random agent."
agent: random
require: 58%..62%
map: |
  . . . . .
  . . . P .
  . G . W .
  . . . . .
  A . . P .
