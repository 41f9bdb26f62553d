list:
  - string: "é\0\x7f\u2028 \"null\""
  - bytes: !!binary |
      /wAB
      AQ==
  - {tag: !!str null}
  - {code: xy}
  - {mode: 'fast'}
  - {colour: 3x3}
  - {element: gold}
  - texts:
      - >-
        folded
        text
