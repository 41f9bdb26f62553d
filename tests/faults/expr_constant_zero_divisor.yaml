constants:
  none: 0
  share: 8 // none
