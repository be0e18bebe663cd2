"""Looking ahead: simulation, pre-endgames and endgames. `analysis` picks among them."""
