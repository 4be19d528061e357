# The labyrinth of the classic exercise, where ESNWWNNEWSSESWWN and SWWNSEENWNNEWSSEES both escape
title: The Spellbook, the Potion and the Wand
intro: You have been dropped in the middle of a labyrinth. Find all three, and you can cast the spell that frees you.
start: {row: 2, column: 2}
labyrinth: |
  * *-W *
  | |   |
  *-* * *
    | | |
  S *-*-*
  |   | |
  *-*-* P
