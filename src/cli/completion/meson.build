# Bash finds the script by the command's name, so it is made in a folder of its own.
custom_target('bash-completion',
  output: 'quantity',
  command: [quantity_command, 'completion', 'bash'],
  capture: true,
  install: true,
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
  install_tag: 'doc')
