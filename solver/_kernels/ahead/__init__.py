"""The kernels that look ahead: playouts, simulation and endgames."""
