types:
  window:
    fields:
      value: vector<int>
