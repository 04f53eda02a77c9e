"""What the student has done, and what is due because of it."""
