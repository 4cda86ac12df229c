"""The student kit, pytest, JUnit and course platforms."""
