name: The prowl
rules: wandering.mjs
map: |
  . W . G
  . . P .
  A . . .
