"""`rocauc project`: a case for each student, and a key for the teacher."""
