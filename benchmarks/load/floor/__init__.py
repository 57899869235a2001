"""The floor: the least that any Django site would do for a move, served beside the real one."""
