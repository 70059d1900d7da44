"""What is kept between runs. Whatever goes wrong here costs only time."""
