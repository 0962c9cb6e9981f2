"""The detectors that Eisenbach et al. (2017) compare, and their experiments.

M. Eisenbach, R. Stricker, K. Debes, H.-M. Gross: Crack Detection with an Interactive and Adaptive
Video Inspection System. FGSV 002/115.
"""
