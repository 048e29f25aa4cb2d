"""The subcommands of `boneyard tournament`, a module for each part of the evening."""
