"""What reading typed orders takes in any game: words, sentences, chat and questions."""
