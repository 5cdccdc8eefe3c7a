"""Hosting: lobbies, seats, orders and turns. It knows neither Discord nor the rules of any game."""
