"""Only here so that `python -m sayso` works. The command is `config.cli`."""
