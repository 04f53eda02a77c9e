"""Practice, quizzes and mock exams, as the student goes through them."""
