"""Teams, ratings, leagues, rematches and followers: what a community adds to the hosting of single games."""
