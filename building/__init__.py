"""What setup.py does to the kernels before Cython sees them."""
