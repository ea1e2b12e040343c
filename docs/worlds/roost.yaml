name: The roost
description: Only the bats can get the agent past the wall.
rules: bats.mjs
legend: { B: bats }
map: |
  . P # G
  . B # .
  A . # W
