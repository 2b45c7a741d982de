"""The widgets of the Words workspace. None is imported until the workspace first shows."""
