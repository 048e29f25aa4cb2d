"""The subcommands of `boneyard league`."""
