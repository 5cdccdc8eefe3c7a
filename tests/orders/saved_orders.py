"""Orders that were saved by an earlier message, for the corpora that amend them. Each name starts with its board's."""

SAVED = {
    "hill-saved": """
        A 1005 then 1208 then hill strategic column
        B hill tactical line engage
        C 1214 box return fire
        D hold evade""",
    "hill-saved-2": """
        B 1310 line facing east
        C 1117 then 1515 strategic evade
        E 1006 then 1407 then 1709 column""",
    "flag-saved": """
        A 1405 then enemy cp then own cp strategic column evade
        B 1811 line facing west
        C 1817 then 1315 engage""",
    "flag-saved-2": """
        A 1907 box
        B 1611 then 1012 strategic column
        C enemy cp then own cp strategic evade
        D 2611 return fire""",
    "melee-saved": """
        A flag then own cp
        D 1709 engage
        E 2114 then 1813 then 1513 tactical""",
    "deploy-saved": """
        A: 9 at 0505 in line
        B: 9 at 0516 in line
        C: 6 at 0311 in box""",
    "rebel-saved": """
        play 1: 2 partisans in Reno, 1 helicopter in Elko
        play 22
        attack Los Angeles with 2 partisans from Fresno, 1 partisan from Bakersfield
        move 1 partisan from Cincinnati to Cleveland
        move 1 partisan from Houston to San Antonio
        go covert with 1 partisan in Omaha""",
    "rebel-saved-2": """
        attack San Diego with 2 partisans from Phoenix, 1 partisan from Bakersfield
        move 1 partisan from Omaha to Des Moines
        move 2 partisans from Fresno to Sierra
        play 5
        strike""",
    "government-saved": """
        reinforce 2 hovertanks, 1 bomber in Yellow 6
        reinforce 3 blue infantry in Chicago
        attack Boston with 2 blue infantry from New York, 1 helicopter from Philadelphia
        attack Cleveland with 1 infantry, 1 bomber from Detroit, 1 mobile from Pittsburgh
        attack San Antonio with 1 infantry, 1 hovertank from Dallas
        move 2 mobile from Kansas City to St. Louis""",
    "government-saved-2": """
        attack Memphis with 1 hovertank, 1 helicopter from St. Louis
        attack San Diego with 2 blue infantry from Los Angeles, 2 infantry from Phoenix
        move 1 hovertank from Atlanta to Savannah
        reinforce 4 infantry in Red 4
        reinforce 2 blue infantry in Washington""",
    "uprising-saved": """
        attack Cleveland with 2 partisans, 1 mobile from Buffalo, 1 hovertank from Kanawha
        attack Memphis with 2 infantry from Nashville
        move 1 partisan from Wichita to Denver
        move 2 partisans from Savannah to Tampa
        play 8: 4 partisans in Jackson
        play 25""",
    "crackdown-saved": """
        attack Pittsburgh with 3 infantry, 1 bomber from Washington, 1 infantry from Cleveland
        attack Savannah with 2 mobile, 1 helicopter from Atlanta
        attack Portland with 1 blue infantry from Seattle
        move 2 hovertanks from Houston to Dallas
        reinforce 2 helicopters, 3 infantry in Blue 6
        reinforce 2 blue infantry in Kansas City""",
    "hill-saved-3": "B 1310 tactical line return fire",
    "flag-saved-3": """
        A 1807 then 1307 strategic
        D hold box""",
    "melee-saved-2": """
        C flag box
        D 1812 then 1512 then 1214 column return fire
        E hold""",
    "deploy-saved-2": """
        A: 6 at 0604 in line
        B: 8 at 0511 in box
        D: 0617 0618 0619""",
    "rebel-saved-3": "attack San Diego with 2 partisans from Phoenix",
    "government-saved-3": """
        reinforce 3 infantry, 1 helicopter in Blue 4
        attack Memphis with 1 hovertank, 1 helicopter from St. Louis, maximum firepower
        then move 1 hovertank from St. Louis to Memphis""",
    "uprising-saved-2": """
        play 2: 2 partisans, 1 hovertank in Cascades
        attack Washington with 3 partisans from Pittsburgh
        move 2 partisans, 1 helicopter from New Orleans to Birmingham
        go covert with 2 partisans in Wichita""",
    "crackdown-saved-2": """
        move 2 infantry, 1 mobile from Milwaukee to Chicago
        attack Nashville with 1 infantry, 1 helicopter from Memphis, 2 mobile from Atlanta""",
}
