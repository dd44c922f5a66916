"""The recognisers of Dekánek's thesis and the MUCKE report, which work on keypoints."""
