"""The characters that draw branches."""

# The arms that a character can have.
UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
# A character for each sum of arms.
JOINTS = " │││─┘┐┤─└┌├─┴┬┼"
