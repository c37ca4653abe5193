"""Derby's pictures: a summer afternoon at the races."""
