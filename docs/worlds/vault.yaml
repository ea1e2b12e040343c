name: The vault
rules: keys.mjs
legend: { K: key, D: door }
map: |
  K . P # G
  . . . # .
  A . . D .
