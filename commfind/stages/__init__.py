"""The stages that do more than save one transformation: they join the packages, save tables and record facts."""
