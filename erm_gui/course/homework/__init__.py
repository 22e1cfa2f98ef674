"""Homework: the students' copy of a lesson, their answers, and their marks."""
