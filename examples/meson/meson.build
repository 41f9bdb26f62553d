# meson setup build && meson compile -C build && build/app
project('net', 'c', default_options: ['c_std=c11'], meson_version: '>=0.57')

shapec = find_program('shapec', native: true)
libyaml = dependency('yaml-0.1')
fs = import('fs')

# The first library holds what the others share: its schema, that one's imports and the runtime.
libraries = []
foreach name : ['endpoint', 'server', 'client']
  schema = files('schema' / name + '.yaml')
  generate = [shapec, 'generate', schema]
  if libraries.length() > 0
    generate += ['--no-imports', '--no-runtime']
  endif

  # A new import means new outputs. Meson sets up again when a file that it has read changes.
  inputs = run_command(generate, '-o', '.', '--list-inputs', check: true).stdout()
  foreach path : inputs.strip().split('\n')
    fs.read(path)
  endforeach
  outputs = []
  foreach path : run_command(generate, '-o', '.', '--list-outputs', check: true).stdout().split()
    outputs += fs.name(path)
  endforeach

  sources = custom_target(name,
    output: outputs,
    depfile: name + '.d',
    command: [generate, '-o', '@OUTDIR@', '--depfile', '@DEPFILE@'])
  libraries += declare_dependency(
    link_with: static_library(name, sources, dependencies: [libyaml, libraries]),
    sources: sources[0]) # the first output is a header, so its users wait for them all
endforeach

executable('app', 'main.c', dependencies: libraries)
