# Hard because it cannot be won: the museum, with dawn long before its best known win, and far too many positions to try.
include: [museum.yaml]
rules:
  - {when: every turn, if: {at_least: {turns: 40}}, do: [lose: The doors open for the day.]}
