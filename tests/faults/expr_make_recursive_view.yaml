types:
  chain:
    fields: {next: list(chain)}
    functions:
      rest:
        returns: u64
        value: len(chain(next=next[1:]).next)
