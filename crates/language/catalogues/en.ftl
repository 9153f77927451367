### merels in English, which the other catalogues follow. docs/languages.md says how to read and
### correct them.

## The language

language-name = English
language-tag = en

## The game's own words

# $side is white or black. An entry that has it can use these two.
side =
    { $side ->
        [white] White
       *[black] Black
    }
other =
    { $side ->
        [white] Black
       *[black] White
    }
white = White
black = Black
draw = Draw
to-move = { side } to move
side-wins = { side } wins
in-hand = In hand: White { $white }, Black { $black }
plies =
    { $plies } { $plies ->
        [one] ply
       *[other] plies
    }
# $first is one or more names, with commas between them.
list-and = { $first } and { $last }
list-or = { $first } or { $last }
list-comma = { $first }, { $last }
phase-placing = Placing
phase-sliding = Sliding
phase-ending = Ending

## Values

# A value is $outcome (win, draw or loss) and $how, which says what else is known of it.
draw-rule =
    { $how ->
        [clock] the { $limit }-ply rule
        [clocks] the { $limit }-ply or { $endgame }-ply rule
       *[repetition] repetition
    }
how =
    { $how ->
        [exact] { " " }in { plies }
        [least] { " " }in { plies } or more
        [capture] , { plies } to the next capture or placement
        [plain] { "" }
       *[rule] { " " }by { draw-rule }
    }
outcome =
    { $outcome ->
        [win] win
        [loss] loss
       *[draw] draw
    }
value = { outcome }{ how }
value-unproved = unknown ({ outcome } or draw)
value-unknown = unknown
value-winner = { side } wins{ how }
value-has-won = { side } has won
value-seen = sees a { value }
value-estimate = estimated at { $sign }{ $whole }.{ $tenths } men
to-move-value = { side } to move: { $value }
grade-kind =
    { $kind ->
        [safe] safe
        [testing] testing
       *[dangerous] dangerous
    }
grade = { grade-kind }: risk { $risk }%, pressure { $pressure }%
# $had is win or draw, and $left is draw or loss.
mistake =
    turns a { $had ->
        [win] win
       *[draw] draw
    } into a { $left ->
        [draw] draw
       *[loss] loss
    }

## How a game ends. $side has lost.

ending-two-men = { side } is down to two men
ending-blockade = { side } has no legal move
ending-repetition = the same position has occurred three times
ending-clock =
    { $limit } plies{ $endgame ->
        [0] { "" }
       *[other] , or { $endgame } with three men,
    } have passed without a capture or placement
ending-full-board = the board is full
ending-resignation = { side } resigned
ending-agreement = the players agreed to a draw
ending-time = { side } ran out of time

## The rules

rules-white-men =
    { $men ->
        [3] three
        [4] four
        [5] five
        [6] six
        [7] seven
        [8] eight
        [9] nine
        [10] ten
        [11] eleven
       *[12] twelve
    } men
rules-black-men =
    { $black ->
        [3] three
        [4] four
        [5] five
        [6] six
        [7] seven
        [8] eight
        [9] nine
        [10] ten
        [11] eleven
       *[12] twelve
    }
rules-men =
    { rules-white-men }{ $equal ->
        [yes] { "" }
       *[no] { " " }against { rules-black-men }
    }
# $departures lists the entries of the family departure that apply, if $departs is yes.
rules-name =
    { rules-men } { $flying ->
        [yes] with
       *[no] without
    } flying{ $departs ->
        [yes] { " " }({ $departures })
       *[no] { "" }
    }
rules-heading =
    { rules-men }, { $flying ->
        [yes] with
       *[no] no
    } flying{ $departs ->
        [yes] , { $departures }
       *[no] { "" }
    }
departure-board =
    on the { $value ->
        [6] six
        [9] nine
       *[12] twelve
    }-men board
departure-lasker = Lasker morris
departure-lasker_flying = flying only with an empty hand
departure-from_mills =
    men in mills { $value ->
        [always] may be taken
       *[never] are never taken
    }
departure-double_mills = a capture for each mill
departure-swing_back = no swinging back
departure-full_board = a full board loses
departure-clock_limit =
    { $value ->
        [none] no clock
       *[other] { $value }-ply rule
    }
departure-endgame_clock = { $value }-ply rule with three men
option-flying = A side with three men may fly
option-lasker = A side with men in hand may slide too
option-lasker_flying = In Lasker morris, three men fly
choice-lasker_flying =
    { $value ->
        [any-hand] Even with some in hand
       *[empty-hand] Only with an empty hand
    }
option-from_mills = A man in a mill may be taken
choice-from_mills =
    { $value ->
        [last-resort] If there is no other
        [always] Always
       *[never] Never
    }
option-double_mills = Two mills at once take
choice-double_mills =
    { $value ->
        [one] One man
       *[each] A man each
    }
option-swing_back = Swinging straight back to a mill
choice-swing_back =
    { $value ->
        [free] Is allowed
       *[banned] Is banned
    }
option-full_board = A full board
choice-full_board =
    { $value ->
        [draw] Is a draw
       *[loss] Loses
    }
variant-nine = Nine men's morris
variant-six = Six men's morris
variant-twelve = Twelve men's morris
variant-lasker = Lasker morris
variant-morabaraba = Morabaraba
variant-five = Five men's morris
variant-ten = Ten men's morris
variant-eleven = Eleven men's morris
variant-old-german = Old German rules
variant-sanmill-twelve = Sanmill's twelve men
variant-sanmill-morabaraba = Sanmill's Morabaraba
variant-sanmill-lasker = Sanmill's Lasker morris

## The computer's levels, by their $number

level-title =
    { $number ->
        [2] Beginner
        [4] Easy
        [8] Strong
        [11] Hard
        [12] Master
       *[other] Level { $number }
    }
level-summary =
    { $number ->
        [1] for small children
        [2] overlooks threats; for learning the game
        [3] overlooks a threat now and then
        [4] takes the men it can see, and little more
        [5] knows a little about room
        [6] sees two threats coming, once the men slide
        [7] judges well, but does not look far
        [8] places well, and looks a few plies ahead
        [9] looks further, and knows more of placement
        [10] seldom goes wrong
        [11] searches as deep as its time allows
       *[12] perfect where the tables cover the game
    }
level-described = { level-title }: { level-summary }.

## Why a move or a position is refused

refused-move-shape = a move reads d2 to place, d2-d3 to slide or fly, and d2-d3xa1 to capture
refused-no-point = { $point } is not on this board
refused-game-over = the game is over: { $ending }
refused-many-plies = too many plies have passed without a capture or placement
refused-hand-empty = { side } has no men left to place, and must move one, as in d2-d3
refused-must-place = { side } still has men in hand, and must place one
refused-no-man = { side } has no man on { $point }
refused-taken = the point { $point } is taken
refused-not-adjacent = { $from } is not next to { $to } along a line
refused-capture-owed = it closes a mill, so a capture is owed: add x and one of { $points }
refused-banned = the man on { $from } has just come from the mill on { $to }, and may not swing straight back
refused-one-capture = two mills at once take only one man, unless the game has --double-mills each
refused-many-captures = it has taken all the men that it may, so it cannot take the one on { $point }
refused-no-mill = it closes no mill, so it cannot capture
refused-in-mill = the man on { $point } is in a mill, and safe while others are not
refused-sheltered = the man on { $point } is in a mill, and under these rules no man is taken from one
refused-penned = That man is penned in.
refused-ply = ply { $ply }, { $text }: { $cause }
refused-position = bad position: { $cause }
refused-rules = impossible rules: { $cause }
refused-crowded = { $men } men do not fit on a board of { $points } points
refused-position-shape = a position reads BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [CLOCK], as in `.../.../.../....../.../.../... w 9 9`
refused-cell = the board has { $text }, where only W, B, . and / belong
refused-point-count = the board has { $found } points, but the { $men }-men board has { $expected }
refused-ranks = the board's ranks must hold { $counts } points
refused-turn = the side to move is { $text }, but must be w or b
refused-many-men = { side } has { $found } men on the board and in hand, but the rules give { $most }
refused-few-men = { side } is down to { $found } men, so the game would have ended earlier
refused-hands = { side } is to move with { $mover } in hand against { $waiter }, but the mover holds as many or one more
refused-unequal-hands = { side } is to move with { $mover } in hand against { $waiter }, which placing { $men } men in turn never leaves
refused-many-lost = { side } has lost { $lost } men, but at most { $most } can have been captured so far
refused-clock-placing = the clock must be 0 while a hand holds men
refused-clock-limit = the clock is { $clock }, but the game is drawn at { $limit }
# $folder is empty if $placed is no.
refused-table =
    the { $clock ->
        [yes] clock table
       *[no] table
    } { $file } is not { $placed ->
        [yes] in { $folder }
       *[no] among those given
    }; build it with `{ $command }`
refused-unproved = a repetition may draw this game, and the search for a way round it has not come to an end

## What is wrong with a record. The reader's rarer findings are not here, and stay in English.

record-bad = bad record: { $cause }
record-empty = it holds no moves and no position
record-place =
    line { $line }{ $game ->
        [0] { "" }
       *[other] , game { $game }
    }{ $ply ->
        [0] { "" }
       *[other] , ply { $ply }
    }: { $cause }
record-move = { $text }: { $cause }
record-remark = passed over { $text } as a remark
record-no-move = { $text } stands where a move belongs, but is none
record-half-move = move { $number } has no second ply, so one may be missing
record-skipped-move = the move numbers skip { $number }, so a move may be missing
record-unclosed = this { $bracket } is never closed
record-stops-at-mill = { $move } closes a mill and the record names no capture, so that ply is left out
record-goes-on = the game is drawn here, as { $ending }, but the record goes on
record-wrong-result = the record gives the result { $claimed }, but by the rules it is { $score }, as { $ending }
record-rules-inferred = read as { $rules }, since the moves fit no other rules
record-black-begins = Black is read as moving first; if moves are missing before his, add them

## The coach's ideas, and the other themes of puzzles

theme-open-mill = A mill left open
theme-two-threats = Two threats at once
theme-unstoppable-mill = A mill that cannot be stopped
theme-running-mill = A running mill
theme-penned-in = Men penned in
theme-zugzwang = Having to move
theme-wrong-man = The wrong man taken
theme-flying-too-soon = Letting the opponent fly too soon
theme-missed-mill = A mill not closed
theme-which-mill = Which mill to allow
theme-early-mill = A mill too early
theme-crossings = The crossings
theme-room = Room to move
theme-quiet-move = Quiet move
theme-sacrifice = Sacrifice
theme-combination = Combination
theme-only-win = The only win
theme-only-defence = The only defence
no-theme = No named idea

## Why a move is wrong: what it comes to. $side has played it.

effect =
    { $outcome ->
        [win] wins
        [loss] loses
       *[draw] draws
    }{ how }
why-already-lost = { $move } { effect }, but no move holds here.
why-win-to-loss = { $move } throws away a win, and { effect }.
why-one-defence = { $move } only { effect }: { other } has one defence, { $reply }.
why-defence = { $move } only { effect }: { other } can hold with { $reply }.
why-only-draws = { $move } only { effect }.
why-loses = { $move } { effect }.
why-sound = Nothing is wrong with { $move }: it { effect }.

## Why a move is wrong: its idea. $side is the one that has the idea, and $points are to be looked at.

# Each begins with this, which names the idea and says where it shows.
sighting =
    { $idea }: { $when ->
        [now] { "" }
        [after] after { $line },{ " " }
        [later] { $ply } plies into the line,{ " " }
       *[missed] { $ply } plies into that line,{ " " }
    }
idea-wrong-man = { sighting }the mill is right, but the man to take is on { $points }, not { $taken }.
idea-wrong-men = { sighting }the mills are right, but the men to take are on { $points }, not { $taken }.
idea-flying-too-soon = { sighting }{ side } is down to three men, who may now go anywhere.
# $next says what else follows, at the points $more.
idea-which-mill =
    { sighting }{ side } threatened mills at { $points }, and { other } has to allow one. The one to stop is at { $point }, where { $reply } now takes a man{ $next ->
        [new] { " " }and threatens again, at { $more }
        [old] , with the mill at { $more } still to come
       *[none] { "" }
    }.
idea-open-mills = { sighting }{ side } can close one at { $points }, and plays { $reply }.
idea-unblocked-mill = { sighting }the man on { $point } was blocking it, and now { side } plays { $reply }.
idea-open-mill = { sighting }{ side } closes it with { $reply }.
idea-missed-mill = { sighting }{ side } had to take a man now, with the mill at { $points }.
# $held are the crossings that $side has.
idea-early-mill =
    { sighting }{ other } has closed the first mill, on { $points }, and still loses: { $price ->
        [recapture] { side } soon takes a man back, and is better placed for the next
        [crossings] { side } has the better points, such as { $held }
       *[tied] those three men are tied to one line, while { side }'s are free to build
    }.
idea-crossings = { sighting }{ side } holds { $held } of the { $all }, on { $points }, against { $others } of { other }'s. A man there can go four ways, so he is hard to shut in.
# $count men, on $points, are shut in.
idea-room =
    { sighting }{ other }'s men have { $less } { $less ->
        [one] step
       *[other] steps
    } to make against { side }'s { $more }{ $count ->
        [0] { "" }
        [one] , and the man on { $points } is shut in
       *[other] , and those on { $points } are shut in
    }. Whoever runs out of steps has to give way.
idea-every-move-opens = { sighting }{ side } threatens nothing, but every move that { other } has lets { side } close a mill.
idea-two-threats =
    { sighting }{ side } threatens mills at { $points }, and { other } cannot stop { $count ->
        [2] both
       *[other] them all
    }.
idea-block-opens = { sighting }{ side } threatens a mill at { $points }, and to block it opens another.
idea-opened-mill = { sighting }{ side } has opened the mill at { $points }, and { other } cannot get there.
idea-out-of-reach = { sighting }{ side } threatens a mill at { $points }, which { other } cannot reach.
# $count of $all men can move, those on $points.
idea-penned-in =
    { sighting }{ $count ->
        [0] none of { other }'s { $all } men can move
        [one] of { other }'s { $all } men only the one on { $points } can move, against { $others } of { side }'s
       *[other] of { other }'s { $all } men only those on { $points } can move, against { $others } of { side }'s
    }.
idea-running-mill = { sighting }{ side } has a man who can swing between { $points }, and close a mill on either.
idea-zugzwang =
    { sighting }{ other } could hold by passing, but has to move. { $count ->
        [one] Only the man on { $points } can move, and he is
       *[other] The men on { $points } can move, and each is
    } needed where he stands.

## Why a move is wrong: how the loss goes on. $side wins, and $finish is two-men or blockade.

course-wins-man = { side } wins a man, as in { $line }.
course-slow = { side } wins slowly: in the line that goes on with { $line }, the first man falls at ply { $ply }.
course-unknown = { side } can force a win, but these tables do not show the way.
course-first-mill = { other } closes the first mill, and still loses.
course-finish =
    { other } { $finish ->
        [blockade] has no move left
       *[two-men] is down to two men
    }
course-last-capture = The man taken at ply { $ply } ends the game: { course-finish }.
course-end = In the end { course-finish }.
course-capture = { side } first takes a man at ply { $ply }, and in the end { course-finish }.
course-no-capture = { side } takes no man, but in the end { course-finish }.

## Why a move is wrong: the better one, for $side

better =
    { $only ->
        [yes] Only
       *[no] Instead,
    } { $move } { $outcome ->
        [draw] holds the draw{ how }
       *[win] { effect }
    }
# If $answered is yes, the other side can try $reply, which $answer meets.
better-end =
    { $answered ->
        [yes] , and then { $reply } is met by { $answer }
       *[no] { "" }
    }.
better-plain =
    { better }{ $answered ->
        [yes] : then { $reply } is met by { $answer }
       *[no] { "" }
    }.
better-blocks = { better }: it blocks the mill at { $points }{ better-end }
better-breaks = { better }: it takes a man that { other }'s mill at { $points } needs{ better-end }
better-guards = { better }: it keeps the man on { $points }, a point that { other } needs{ better-end }
better-spoils = { better }: it puts a man into the line of { $points }, so that { other } has no mill there{ better-end }
better-crossing = { better }: it takes a crossing{ better-end }
better-captures = { better }: it takes a man at once{ better-end }
better-frees = { better }: it gives { side }'s men more room, with { $more } steps to make at once and not { $less }{ better-end }
better-threatens =
    { better }: it threatens { $count ->
        [one] a mill at { $points }, which keeps { other } busy
       *[other] mills at { $points }
    }{ better-end }
why-not = Why not { $move }?
why-better = Better: { $move }
why-place = Ply { $ply } of { $plies }, { side } to move.

## Remarks in a review. $goal is win or draw.

remark-only-move =
    Well found: the only move to { $goal ->
        [win] win
       *[draw] hold the draw
    }.
remark-trouble = The trouble begins here. It still draws, but at a risk of { $risk }%, where { $safer } has { $less }%.
remark-longer = Makes the game longer: a win in { $best } plies became one in { $played }.
remark-shorter = Makes the game shorter: a loss in { $best } plies became one in { $played }.
# If $rated is yes, $number is that of a level.
accuracy =
    { $percent }% accurate{ $rated ->
        [yes] , like { level-title }
       *[no] { "" }
    }
accuracy-of-side = { side }: { accuracy }.

## Exercises. $goal is win or draw.

task =
    { side } to play and { $goal ->
        [win] win
       *[draw] hold the draw
    }
title-lesson = Lesson { $number }: { $title }
title-puzzle = Puzzle, difficulty { $difficulty } of 5
title-daily = Today's puzzle, difficulty { $difficulty } of 5
title-ending = Ending, { $own }v{ $theirs }
title-play-out = Puzzle to play out
title-mistake = From your own game
title-book = The book
title-repertoire = Your repertoire
brief-puzzle = { task }. Only one move does.
brief-win = { task }, against the best defence.
brief-hold = { task } for { $moves } moves.
brief-mistake = { task }. You played { $move } here.
brief-book = Play the book's next { $moves } moves for { side }.
brief-line = Play your line for { side }, and go on from its end.
brief-mill = { side } to play and close a mill.
slip-draws =
    That only draws{ $how ->
        [plain] { "" }
       *[rule] , by { draw-rule }
    }.
slip-loses = That loses.
slip-win = That lets the win go.
slip-no-mill = That closes no mill.
slip-line = That is sound, but your line goes on with { $move }.
slip-book = That is sound, but the book plays { $move }.
slip-slower = That loses ground: the win in { $best } became { $played }.
reply-ends = { side } plays { $move }, and { $ending }.
reply-hold =
    { side } plays { $move }. { $moves } { $moves ->
        [one] move
       *[other] moves
    } to go.
reply-go-on = { side } plays { $move }. Go on.
reply-mistake = { side } plays { $move }, and can now be beaten. Find the win.
praise-result =
    That { $goal ->
        [win] wins
       *[draw] holds the draw
    }.
praise-themes = Themes: { $themes }.
praise-line = That is the end of the line.
praise-mill = That is a mill.
praise-punished = That punishes the mistake.
sequel-won =
    After { $line }, { side } has won { $over ->
        [yes] the game
       *[no] a man
    }.
sequel-held = After { $line }, the draw still stands.
hint-capture = Close a mill, and think about which man to take.
hint-defend = Look at what { side } threatens.
hint-wait = Your mill can wait.
hint-two-threats = Look for two threats at once.
hint-threat = Make a threat.
hint-quiet = It is a quiet move: think of room, and of what the other side wants.
hint-man = Move the man on { $point }.
hint-line = Look along the line of { $points }.
hint-move = Play { $move }.

## When the coach has nothing to set

lack-flying = no men fly in { $rules }
lack-puzzle =
    { $games } games gave no further such puzzle{ $themed ->
        [yes] { " " }with the theme { $theme }
       *[no] { "" }
    }; ask for another kind
lack-stock = no puzzle that comes with merels is of that kind; ask for another
lack-ending =
    no ending{ $chosen ->
        [yes] { " " }of { $men }
       *[no] { "" }
    } { $goal ->
        [win] to win
        [draw] to hold
       *[any] to win or hold
    } was found in { $rules }; try another
lack-mistakes = there are no mistakes of yours to repeat yet
lack-unlearned = you have learned all your mistakes
lack-due =
    no mistake is due; the next comes back in { $days } { $days ->
        [one] day
       *[other] days
    }
line-left-out = the line "{ $line }" is left out
line-too-many = { line-left-out }: a repertoire holds at most { $most } lines
line-no-start = { line-left-out }: it does not begin at the start of the game
line-unsound =
    { line-left-out }: { $move } gives away the { $goal ->
        [win] win
       *[draw] draw
    }
line-no-move = { line-left-out }: it has no move of { side }'s
line-due =
    { $days ->
        [0] due today
        [one] due in 1 day
       *[other] due in { $days } days
    }

## Exercises from a link or a file

unproved-link = the link to this exercise is damaged or incomplete
unproved-goal =
    it is set as a { $goal ->
        [win] win
       *[draw] draw
    } for { side }, but the position is a { outcome }
unproved-lost = { side } has lost this position, so there is nothing to find
unproved-over = the game is over in its position
unproved-move =
    its solution plays { $move } at ply { $ply }, which gives away the { $goal ->
        [win] win
       *[draw] draw
    }
unproved-puzzle = this puzzle is left out: { $cause }
pack-left-out = puzzle { $number } is left out: { $cause }
pack-unread = this is neither a puzzle pack of Sanmill's nor what `merels puzzles --json` prints ({ $cause })
pack-empty = this file holds no puzzles; give a pack of Sanmill's, or what `merels puzzles --json` prints
pack-too-large = a file may hold { $most } puzzles, in { $megabytes } MB
pack-unknown-rules = merels does not have its rules, { $name }

## The sheet to print

sheet-title = Morris puzzles
sheet-name = Name:
sheet-difficulty = Difficulty { $difficulty } of 5
sheet-solutions = Solutions
sheet-notation = Rules: { $rules }. d2 places a man, d2-d3 moves one, and d2-d3xa1 also takes the man on a1.
sheet-homework = Solve these puzzles on the board
sheet-count = a sheet has from 1 to { $most } puzzles
diagram-over = The game is over: { $ending }
diagram-ban = { side } may not swing back with { $move }
diagram-legend =
    + win, = draw, − loss, with the plies to { $metric ->
        [end] the end
       *[capture] the next capture or placement
    }

## The course of lessons

lesson-close-a-mill = Close a mill
method-close-a-mill = Three of your men on one line are a mill, and a mill takes a man. Find the line on which you have two, and fill the gap.
lesson-block-a-mill = Block a mill
method-block-a-mill = Before every move, look for a line with two of the other side's men and a gap. The lines across the rings are the easiest to miss.
lesson-which-man = Which man to take
method-which-man = Take the man who does the most: first one that is part of a threat, then one that blocks a mill of yours. Beware of freeing men that were shut in.
lesson-two-threats = Two threats at once
method-two-threats = One threat is blocked; two are not. Find two open lines that meet, with a man of yours on each, and take the point where they meet. A single threat can win you the time to prepare that.
lesson-see-them-coming = See two threats coming
method-see-them-coming = Look for an empty point where two lines meet that have only the other side's men on them. Put a man into either line, or keep him busy with threats whose blocks do not help him.
lesson-crossings = The crossings
method-crossings = A man on b4, d2, d6 or f4 can go four ways, and one in a corner only two. Take the crossings early, and do not let the other side have three.
lesson-early-mill = A mill too early
method-early-mill = A mill in the first moves often costs the game. It ties three men to one line, while the other side spreads out and wins the man back. Ask what your men will do afterwards.
lesson-which-mill = Which mill to allow
method-which-mill = When two mills are coming, you still choose which. Stop the one that would bring a new threat, or that could be opened and closed again. Allow the one that you can shut in.
lesson-room = Room to move
method-room = The last men that you place decide who can move. Count the steps that each side's men will have, and prefer a point with free neighbours.
lesson-open-a-mill = A mill that cannot be stopped
method-open-a-mill = Once men slide, a threat wins a man if no enemy stands next to the gap. So open a mill where nobody can step in, and close it again.
lesson-running-mill = The running mill
method-running-mill = Build two mills side by side, so that one man leaves the first to close the second. He then takes a man on every turn. Stop that at any price.
lesson-pen-in = Pen the men in
method-pen-in = A side that cannot move has lost. Keep your men next to his, take away his last free points, and leave yourself one man with moves to spare.
lesson-zugzwang = Having to move
method-zugzwang = There is no passing. When all his men are needed where they stand, make a move that changes nothing, and he has to give way.
lesson-4v3 = Four against three
method-4v3 = Four men win against three only by a mill at once. If you have none to close, no plan will bring one: play for the draw. Keep your men where they can block, since his fly and can threaten from anywhere.
lesson-7v3 = Seven against three
method-7v3 = Nine in ten of these are won. Make threat after threat, so that he has no time for a mill of his own, until each of his three men is blocking a mill. Then make a waiting move: he has to fly away from one of them.
lesson-7v4 = Seven against four
method-7v4 = Nine in ten of these are won, and so is seven against three. So you may take his fourth man, but first see that his other three do not threaten a mill: they will fly, and six against three is most often a draw.
lesson-6v4 = Six against four
method-6v4 = Only one in four of these is won, and it can take 79 moves. Keep his four men apart and short of room, and do not hurry to take one: six against three is won within four moves or not at all. Take only when two threats at once will follow, even at the price of a man.

## What the server refuses

server-busy = the server is busy; try again shortly
server-out-of-time = there was no answer within { $seconds } s; ask for less
server-name = a name is one line of at most { $most } characters
server-not-joined = the other player has not joined yet
server-over = the game is over
server-not-over = the game is not over
server-seats-taken = both seats are taken, but you can watch
server-stale-move = the move is for ply { $ply }, but ply { $next } is next
server-turn = it is { side }'s turn
server-many-games = too many new games; try again in a minute

## The page's frame. In a text of the HTML, `this` is set as code and *this* in bold.

page-description = Six, nine and twelve men's morris, with the exact value of every position.
nav-screens = Screens
# Five of these share a phone's width.
nav-play = Play
nav-friend = Friend
nav-analyse = Analyse
nav-train = Train
nav-learn = Learn
settings-language = Language
settings-unfetched = That language cannot be fetched now. Try again when you are online.
settings-sounds = Sounds
# The other languages say here that a model has translated them. English shows nothing.
settings-translation = { "" }
storage-full = This browser's storage is full or switched off, so your latest work is not saved. It lasts while this page is open.
storage-to-file = Save it to a file
storage-closed = This browser will not open its archive, so older games and studies are missing here and in an export. Reload to try again.
storage-risk = This browser has not promised to keep your games and progress. It may delete them when space is short, and Safari does after seven days without a visit.
storage-copy = Save a copy
storage-damaged = Something that this browser had stored cannot be read. It is set aside, and Export writes it to the file.

## Work under way. Each entry of the family doing names some, and is $doing in the first two.

task-working = { $doing }…
task-failed = { $doing } failed. { $reason }
try-again = Try again
no-server = the server cannot be reached
server-status = the server answered { $status }
doing-page = Loading the page
doing-record = Reading the record
doing-read-on = Reading on
doing-pgn = Writing the PGN
doing-look-up = Looking up the position
doing-review = Reviewing the game
doing-reviews = Reviewing the games
doing-open-game = Opening the game
doing-check-position = Checking the position
doing-join = Joining
doing-resign = Resigning
doing-offer-draw = Offering a draw
doing-offer-rematch = Offering a rematch
doing-accept = Accepting
doing-decline = Declining
doing-send = Sending { $move }
doing-save = Saving
doing-find-games = Finding your games
doing-make-game = Making the game
doing-lessons = Loading the lessons
doing-tables = Looking for the tables
doing-start = Starting the game
doing-send-move = Sending the move
doing-load-game = Loading the game
doing-computer = Asking for the computer's move
doing-hint = Finding a hint
doing-open-position = Opening the position
doing-book = Looking in the book
doing-positions = Looking for positions
doing-rules = Reading the rules
doing-import = Importing
doing-export = Exporting
doing-keep-mistakes = Keeping the mistakes
doing-remove-line = Removing the line
doing-add-line = Adding the line
doing-lines = Reading your lines
doing-exercise = Looking for an exercise
doing-check-move = Checking the move
doing-save-progress = Saving your progress
doing-read-progress = Reading your progress
doing-find-mistakes = Looking for mistakes in your games
doing-line = Playing the line
doing-why = Working it out
doing-sheet = Choosing the puzzles
doing-pack = Reading the puzzles
doing-keep = Keeping everything

## Words that several screens share

cancel = Cancel
close = Close
start = Start
game = Game
moves = Moves
review = Review
hint = Hint
why = Why?
you = You
you-play = You play
computer = Computer
your-move = Your move
you-win = You win
how-to-play = How to play
export = Export
import = Import
download-pgn = Download PGN
copy-link = Copy link
link-copied = The link is copied.
copy-by-hand = Copy this link:
step-first = First position
step-back = Back
step-forward = Forward
step-last = Last position
setting-up = Setting up the board
show-guides = Show where I can go
share = { $part } of { $whole }
# One letter each, for the marks on the board.
sign =
    { $outcome ->
        [win] W
        [loss] L
        [draw] =
       *[unknown] ?
    }
# A move's $value in a list. If $graded is yes it is a draw with a grade.
listed-move =
    { $value }{ $graded ->
        [yes] , { grade }
       *[no] { "" }
    }{ $mirrored ->
        [yes] ; also { $images }
       *[no] { "" }
    }
listed-refuted = { $value }, to { $line }
marked-draw = { grade-kind } { $value }
last-move = Last move: { $move }.
clock-warning = Drawn in { plies } unless a man is taken.
side-to-move = { to-move }.
# $level is the name or number that a record has.
level-in-name =
    { $level ->
        [beginner] beginner
        [easy] easy
        [strong] strong
        [hard] hard
        [master] master
       *[other] level { $level }
    }
computer-level =
    Computer ({ level-in-name }{ $helped ->
        [0] { "" }
       *[other] , { $helped } by hard
    })

## The board

board = Board
board-keys = Board. Use the arrow keys and Enter, or type the name of a point.
board-men = White on { $white }. Black on { $black }.
point-white = white man
point-black = black man
point-empty = empty
point-unsent = not sent
point-selected = selected
point-movable = can move
point-target = can be reached
point-victim = can be taken
point-banned = may not swing back to { $to }
pile-taken = { $count } taken
pile-hand = { $count } in hand
pick-banned = The man on { $from } has just left the mill on { $to }, and may not swing straight back.
pick-safe = That man is safe in his mill.
# $side has closed $mills mills.
pick-take =
    { $mills ->
        [1] A mill!
        [2] Two mills!
       *[other] Three mills!
    } Take a { $side ->
        [white] black
       *[black] white
    } man{ $mills ->
        [1] { "" }
       *[other] { " " }for each
    }.
pick-take-another =
    Take another { $side ->
        [white] black
       *[black] white
    } man.
pick-destination = Pick where he goes, or him to put him back.
pick-place =
    Place a man on an empty point{ $slides ->
        [yes] , or move one
       *[no] { "" }
    }.
pick-slide = Slide a man along a line.
pick-slide-banned = Slide a man along a line, but not straight back from { $from } to { $to }.
pick-fly = Three men left: fly to any empty point.

## The players' time

time = Time
time-none = No limit
time-control =
    { $minutes } { $minutes ->
        [one] minute
       *[other] minutes
    } each{ $increment ->
        [0] { "" }
       *[other] , and { $increment } s more with each move
    }
time-of-side = { side }'s time

## The choice of rules

form-game = Game
form-six = Six men
form-nine = Nine men
form-twelve = Twelve men
form-other = Other rules
form-more = More rules: Lasker morris, a handicap…
form-known = Known game
form-own = Rules of your own
form-white-men = White's men
form-black-men = Black's men
form-clock = Quiet plies that draw
form-no-clock = No clock
form-endgame-clock = Or fewer, with three men
form-same = The same

## Play

play-review = Review the game
play-undo = Undo
play-redo = Redo
play-new = New game
play-on = Play on from this position
play-no-moves = Get three in a line to take a man. Leave the other side two men, or no move, to win.
play-unfinished = Unfinished games
play-unfinished-count = { play-unfinished } ({ $count })
play-kept = The game in progress is kept, under *Unfinished games*.
play-two = Two players
play-computer = The computer
play-against = Against the computer ({ level-in-name })
play-best-available = Best available
play-stand-in = Hard, until there are tables.
play-rating = Your rating is { $rating }.
play-try-level = Try { level-title }
# $source is certain, tables or search.
play-hint =
    Try { $move }. { $source ->
        [certain] Exact
        [tables] From the tables
       *[search] Not exact, as the tables do not cover this
    }: { $score }.
play-is-over = That game is over: { $ending }.
play-leave = This browser cannot keep the game in progress once the page is closed. Leave it?
play-other-tab = The game has gone on in another tab. This is where it stands now.
play-thinking = The computer is thinking
play-computers-side = It plays { side }.
play-paused = The game is paused
play-unsent = The move { $move } is kept, but not yet made.
play-nothing-lost = Nothing is lost.
play-hard-plays = Hard plays, since { $cause }
play-delete = Delete
play-delete-named = Delete: { $title }
play-confirm-delete =
    Delete this game?
    { $title }

## Friend

friend-title = Play a friend
friend-intro = Make a game and send its link. Each of you moves on your own device, and nobody needs an account.
friend-only-here = A link from this server works only on this computer. To reach another, start it with `merels serve --listen 0.0.0.0:9624`.
friend-link-only-here = This link works only on this computer. To reach another, start the server with `merels serve --listen 0.0.0.0:9624` and reload this page.
friend-name = Your name
friend-optional = Optional
either = Either
friend-make = Make the game
your-games = Your games
friend-none = None yet. A game that you make or join in this browser is listed here.
friend-absent = Games that this server does not have
friend-absent-why = They have expired, or the server was started with another file of games. Your seats are kept.
friend-game = A game between friends
friend-finding = Finding the game
friend-offline = The connection is lost. The game is safe, and goes on when it is back.
friend-link = The link for your friend
friend-copy = Copy the link
friend-join = Join the game
friend-own-game = Is this your own game? Then leave this seat to your friend, and use “Move my seat” where you made it.
friend-decline = Decline
friend-accept = Accept
friend-offer-draw = Offer a draw
friend-resign = Resign
friend-confirm-resign = Resign this game?
friend-rematch = Rematch
friend-next = Next game
friend-move-seat = Move my seat
friend-seat-how = Open this link on another device, or in another browser. Whoever has it can move for you.
friend-seat-link = The link to your seat
friend-copy-seat = Copy my seat's link
friend-no-moves = No moves yet. There are no hints in a game between friends.
friend-no-server = A game by link needs a server, and this site has none: it runs in your browser alone.
friend-one-screen = Two of you can play at one screen: under Play, choose *New game* and *Two players*. To play from two devices, one of you installs merels and runs `merels serve`.
friend-to-play = Go to Play
friend-refused = The game cannot be shown
friend-gone = There is no such game
friend-gone-seat = It has expired, or the server was started with another file of games. Your seat is kept.
friend-gone-link = The link may be incomplete, or the game has expired.
friend-free-seat = Free seat
friend-nobody = Nobody has joined
friend-rematch-offered = Rematch offered
friend-you-offered = You offered a rematch
friend-draw-offered = Draw offered
friend-their-move = Their move
friend-your-side = You play { side }
friend-forget = Forget
friend-forget-named = Forget: { $title }
friend-confirm-forget = Forget this seat? If its game comes back, you can only watch.
friend-no-seat = This link holds no seat in the game. It may be incomplete.
friend-invitation = An invitation
friend-against = Against { $name }
# $offer is draw or rematch.
friend-offers =
    { $name } offers a { $offer ->
        [draw] draw
       *[rematch] rematch
    }.
friend-declined =
    { $name } declined the { $offer ->
        [draw] draw
       *[rematch] rematch
    }.
friend-offered =
    You have offered a { $offer ->
        [draw] draw
       *[rematch] rematch
    }.
friend-invite = Invite your friend
friend-invite-how = The first to join by this link plays against you.
friend-invited = You are invited
friend-someone = A friend
friend-offers-side = { $name } offers you { side }.
friend-to-move = { $name } to move
friend-watching = You are watching.

## Analyse

analysis-waiting = Looking it up
analysis-mend = Play the right move on the board, here or earlier.
analysis-edit = Edit the text
analysis-side-line = Side line
analysis-read-on = Read the record on from this move
analysis-promote = Make it the game
analysis-prune = Delete it
analysis-confirm-prune = Delete this side line?
analysis-return = Back to the game
analysis-every-move = Every move
analysis-best-first = Best first
analysis-legend = All are draws. Risk and pressure estimate how likely you, and your opponent, are to give the draw away within three turns.
analysis-safe = safe
analysis-testing = testing
analysis-dangerous = dangerous
analysis-best-line = Best line
analysis-no-moves = Move on the board, paste a record, or set up a position.
analysis-tools = Tools
analysis-paste = Paste a record
analysis-set-up = Set up
analysis-play-on = Play from here
analysis-metric = Count to the next capture
analysis-clear = Clear
analysis-kept = Kept games
analysis-failed = No analysis
analysis-moves-kept = Your moves are kept.
analysis-no-values = No values
analysis-unknown-rule = This game gets none, since { $rule }.
analysis-clock = Clock: { $clock } of { $limit } plies.
analysis-unknown = Value { $value }
analysis-spoiled = Without the draw rules, { side } wins in { plies }.
analysis-drawn = Neither side can force a win.
analysis-next-capture = The next capture, placement or blockade comes in { plies }.
analysis-exact = Exact
analysis-uncertain = Not certain
analysis-no-tables = No tables
analysis-damaged-link = the link is damaged, so this is a new board: { $fault }
analysis-damaged-line = the link's side line is unread from { $fault }
analysis-cut-short = the game is cut short: it is unread from { $fault }
analysis-mend-text = Mend the text, which is unread from { $fault }.
analysis-read-further = With { $move }, the record has { plies }.
analysis-broke-off = The record broke off here. It gave { $result }.
analysis-ended = The game ended here: { $result }.
review-chart = The game's value after each ply: high where White wins, and low where Black wins
review-best = best was { $move }
review-mistake =
    { side } { mistake }.{ $named ->
        [yes] { " " }{ $idea }.
       *[no] { "" }
    }
review-tally =
    { $count ->
        [0] No mistakes
        [one] 1 mistake
       *[other] { $count } mistakes
    } · exact
review-gaps = { $unknown } of { plies } unknown
paste-forms = PGN, a PlayOK export, a FEN, or just the moves
paste-file = Or open a file
paste-own-rules = Choose the rules myself
paste-games = The record's games
paste-kept = Games that this browser has kept
paste-open = Open
setup-title = Set up a position
setup-board = Board to set up
setup-how = Pick a point for a white man, again for a black one, and again to clear it.
setup-turn = To move
setup-white-hand = White in hand
setup-black-hand = Black in hand
setup-clock = Draw clock
setup-clock-meaning = Plies since the last capture or placement
setup-text = As text
setup-start = The start
setup-empty = Empty board and hands
why-lines = The line on the board
why-earlier = Earlier in the line
why-later = Later in the line
why-turning = Turning point
why-look = The turning point: look at { $points }.
why-after = After { $move }

## Train

train-tabs = Training
tab-lessons = Lessons
tab-puzzles = Puzzles
tab-daily = Daily
tab-endings = Endings
tab-mistakes = Mistakes
tab-openings = Openings
tab-games = Games
tab-class = Class
train-six = Train with six men
train-add-mistakes = Add mistakes from a file of games
train-retry = Retry
train-next = Next
train-analyse = Analyse this position
train-method = How it is done
train-lessons = All lessons
train-lessons-passed = { train-lessons }: { $passed } of { $all } passed
train-passed = passed
train-solved-count =
    { $count ->
        [0] none
       *[other] { $count }
    } solved
train-progress = Your progress
train-afresh = Set it aside and start afresh
train-choose = Choose what to train
wish-theme = Theme
wish-any = Any
wish-difficulty = Difficulty
wish-by-rating = By my rating
wish-phase = Phase
wish-men = Your men v theirs
wish-goal = Goal
wish-win = Win
wish-draw = Hold the draw
wish-colour = Your colour
# $goal is win, draw or both.
wish-no-goal =
    The coach finds no { $ending } in which to { $goal ->
        [win] win
        [draw] hold the draw
       *[both] win or hold the draw
    }.
train-status =
    { $status ->
        [right] Right
        [solved] Solved
        [slip] Not that one
       *[astray] Not the move asked for
    }
train-nothing = Nothing to train here
train-paused = Training is paused
train-done-today = Done for today
train-more-hint = Hint tells you more.
train-only-mistake = This is the only mistake that is due.
train-unsearched = your games could not be searched for mistakes, since { $cause }
train-gaps = no mistake was found to repeat today, but the tables do not cover { $count } of your games, which may have mistakes
train-daily-news =
    Today's puzzle { $streak ->
        [0] has had its one try
        [one] is done, and your streak is 1 day
       *[other] is done, and your streak is { $streak } days
    }. The next comes at midnight.
train-hint-cost =
    A hint counts as a miss, and { $streak ->
        [0] today will not count towards a streak
        [one] ends your streak of 1 day
       *[other] ends your streak of { $streak } days
    }. Show it?
train-link-rules = The link's rules are left out, since { $cause }.
standing-rating = Rating
standing-streak = Daily streak
standing-due = Mistakes due
progress-unreadable = the progress in this browser cannot be read: { $cause }
progress-replace = Replace your rating of { $own } and your tallies with the file's, whose rating is { $theirs }? Either way, you keep the games, studies and mistakes of both.
import-unread = that file holds no progress or games; give one that Export has written
# $progress is taken, declined or absent.
import-done =
    Imported { $progress ->
        [taken] the progress,{ " " }
        [declined] the mistakes,{ " " }
       *[absent] { "" }
    }{ $games } new { $games ->
        [one] game
       *[other] games
    } and { $studies } new { $studies ->
        [one] study
       *[other] studies
    }.
import-left-out = Left out as unreadable: { $items }.
import-item =
    { $kind ->
        [result] result
        [game] game
        [match] game in progress
        [unfinished] unfinished game
       *[study] study
    } { $number }
import-progress = the progress ({ $cause })
import-unsaved = The browser has not saved it all, so keep the file.

## Openings

book-brief = One safe and testing move for you, and every distinct reply.
book-opening = Opening the book
book-drill = Drill { side }'s book
book-drill-lines = Drill your lines ({ $count } due)
book-lines = Your lines
book-add = Add this line
book-no-lines = Play a line on the board, with moves of your own choice, and add it. Or import a PGN.
book-choose = Choose your colour and the rules
book-open = Open the book
book-after = After { $line }.
book-start = The start.
book-plays = The book plays { $move }
book-over = The game is over
book-your-moves = Your moves
book-their-moves = { side }'s moves
book-remove = Remove
book-remove-named = Remove { $line }
book-added =
    { $count ->
        [0] No new lines
        [one] 1 new line
       *[other] { $count } new lines
    }.
book-unread = the record is unread from { $fault }

## A player's games

games-here = Played in this browser
games-none = Each game that you finish under Play or with a friend is kept here.
games-sum-up = Sum up my games
games-file = From a file
games-forms = PGN, a PlayOK export or another record
games-whose = Whose games
games-summary = Summary
games-count =
    { $name }: { $done ->
        [yes] { "" }
       *[no] { $count } of{ " " }
    }{ $all } { $all ->
        [one] game
       *[other] games
    }
games-cut-short = Game { $number } is cut short: { $fault }.
games-all-cut-short = { $count } games in all are cut short.
games-train = Train on these mistakes
chart-results = Results
chart-accuracy = Moves that kept a draw or a win
chart-kinds = Kinds of mistake
chart-losses = How the games were lost
chart-repeats = Positions that went wrong more than once
chart-won = Won
chart-drawn = Drawn
chart-lost = Lost
chart-blockade = By blockade
chart-two-men = Down to two men
chart-given-up = Given up
chart-last-mistake =
    Last mistake: { $phase ->
        [placing] placing
        [sliding] sliding
       *[ending] ending
    }
chart-share = { $percent }% of { $moves }
chart-better = { $played }? Better was { $better }.
chart-times = { $count } times
chart-gaps = The tables do not cover { $count } of the moves.

## The classroom

class-sheet = A worksheet, and homework
class-intro = Choose some puzzles. You get a sheet to print, and one link that opens the same puzzles on the board.
class-count = How many
class-make = Make a sheet
class-print = Print
class-link = The link for homework
class-try = Try it
class-fewer =
    merels has only { $count } { $count ->
        [one] puzzle
       *[other] puzzles
    } of this kind.
class-file = Puzzles from a file
class-forms = A puzzle pack of Sanmill's, or what `merels puzzles --json` prints
class-proved = Each is checked against the tables before you get it.
class-train =
    Train on { $count } { $count ->
        [one] puzzle
       *[other] puzzles
    }
class-all-left-out = { $count } puzzles in all are left out.
class-resume = Go on with your last set, at { $number } of { $count }
set-place = Number { $number } of { $count }
set-done = That was the last. You solved { $solved } of { $count } at the first try.

## Learn

learn-place = Place
learn-place-how = White starts. Take turns to put a man on an empty point, until both hands are empty.
learn-slide = Slide
learn-slide-how = Then move a man along a line to the next point. With flying on, a side with three men goes anywhere.
learn-mills = Close mills
learn-mills-how = Three in a line make a mill, which takes an enemy man. Men in a mill are safe while their side has others.
learn-win-how = Leave the other side with two men, or with no move.
learn-draws = A *ply* is one player's turn. The game is drawn when a position occurs for the third time, after 100 plies without a capture or placement, or when the twelve-men board is full.
learn-variants = In *Lasker morris* each side has ten men, and may slide one instead of placing at any turn. With a *handicap*, one side starts with fewer men. Both are under “More rules” in a new game.
learn-controls = Click, tap or drag to move. With a keyboard, Tab to the board, then use the arrows and `Enter`, or type a point's name, such as `d2`. `Esc` takes back a half-made move.
learn-notation = Reading the moves
learn-notation-place = Places a man on d2. The letter is the file, from the left, and the number the rank, from the bottom.
learn-notation-slide = Slides or flies the man on d2 to d3.
learn-notation-capture = Does that, closes a mill, and takes the man on a1.
learn-notation-mistake = After a move: it changes the result. Two marks mean that it turns a win into a loss.
learn-signs = `W13` `=` `L8`
learn-notation-value = With best play the move wins in 13 plies, draws, or loses in 8.
learn-notation-ending = An ending of six men against four.
learn-strategy = How to win
learn-strategy-intro = Five ideas, each in a position where it decides the game. Every value is exact.
learn-ideas = The ideas that the coach names
learn-puzzles-on = Puzzles: { $theme }
learn-open = Open on the board
about-open-mill = Two men in a line take a man next turn, if a third can reach the gap. Look for those before anything else.
about-two-threats = One move threatens mills on two points. A single block cannot stop both.
about-unstoppable-mill = Once men slide, a threat wins a man if no enemy stands next to the gap. So does opening a mill that nobody can enter.
about-running-mill = A man slides out of one mill and into another, and takes a man on every turn.
about-penned-in = Men without a free neighbour neither attack nor defend, and a side that cannot move has lost.
about-zugzwang = There is no passing. When every move gives something up, it is the turn itself that loses.
about-wrong-man = Take the man who threatens or blocks the most. Any other may free the enemy.
about-flying-too-soon = Three men go anywhere, and four do not. Open two mills before you take the fourth man.
about-missed-mill = Some mills can wait. Others are blocked or broken if you do not close them now.
about-which-mill = When two mills are coming, you still choose which. Stop the one that would bring a new threat.
about-early-mill = The first mill often costs the game. It ties three men to one line, while the other side spreads out.
about-crossings = A man on b4, d2, d6 or f4 can go four ways, and one in a corner only two.
about-room = Count the steps that each side's men can make. Whoever runs out of them has to give way.
guide-title-crossings = Take the crossings
guide-text-crossings = A man in a corner has two ways out. Where lines meet he has three or four, and he stands in the way of as many. Here the crossing d3 is the only move that holds the game. Every corner loses.
guide-title-mobility = Mobility before early mills
guide-text-mobility = An early mill takes one man, but bunches three of your own. White can close one at b4, and whichever man it takes, the game is only drawn. Spreading out to c2 wins: it threatens a second mill at d2, and Black cannot block both.
guide-title-swing = The swinging double mill
guide-text-swing = The strongest shape in the game is a man who closes one mill by leaving another. The man on c5 swings to c4 and back, and takes a man on every turn. Filling c4 with another man breaks the swing, and loses.
guide-title-pen = Pen them in
guide-text-pen = A side that cannot move has lost, however many men it has. Men in corners are the easiest to shut in. After d6-d7, Black's only move is g4-g1, and f4-g4 closes the last door. White wins without a mill.
guide-title-flying = The flying endgame
guide-text-flying = Three men fly, so a single threat is always blocked. Look for the point where two of your lines cross. From d2, White threatens both f2 and d3, and Black can stop only one. A plain threat, such as d7-d3, loses.

## The static site

site-offline = Offline
site-downloads = Downloads
site-not-now = Not now
site-fetch = Fetch them
site-later = Later
site-reload = Reload
site-consent = This host sends tables only as whole files. Exact play needs { $now } MB now, and at most { $all } MB in all.
site-fetching = Fetching tables
site-so-far = { $size } MB so far
# $trouble is full or refused.
site-not-kept =
    { $trouble ->
        [full] This browser's storage is full, so tables
       *[refused] This browser lets the site keep no tables, so they
    } will be fetched again on your next visit.
site-new-version = A new version is ready. Your games are kept.
site-new-version-unsaved = A new version is ready. Reloading loses your latest work, so save that to a file first.
site-damaged-part = { $path } came damaged, or this browser is too old for it
site-unreachable = the site cannot be reached
site-host-status = the host answered { $status } for { $path }
site-changed = the host's copy of { $path } is damaged, or of another release
site-no-tables = this site does not have the tables for this
site-cut-off =
    { $online ->
        [yes] the connection failed
       *[no] you are offline
    }, and the tables for this are not on this device
site-declined = you chose not to fetch the tables for this. Offline, at the top of the page, still can
site-disk-full = the browser cannot hold { $path }; its disk may be full
site-engine-stopped = the engine stopped ({ $cause })
site-engine-unloaded = it could not be loaded
offline-title = Play offline
offline-intro = Everything here runs on your device. A game fetches the few pieces of the tables that it needs. With everything kept, Master and the analysis need no connection.
offline-install = Install as an app
offline-by-menu = To install it as an app, choose Install or Add to Home Screen in your browser's menu.
offline-install-first = If you want it as an app, install it first: choose Share, then Add to Home Screen. The app has storage of its own, and gets neither the tables nor the games that are kept here.
offline-progress = Tables on this device
offline-keep = Keep everything for offline
offline-stop = Stop
offline-remove = Remove the tables
offline-removed = The tables are removed.
offline-done = Everything is kept. The site now works without a connection.
offline-not-lasting = This browser may still delete it when space is short, and Safari does after seven days without a visit.
offline-trouble =
    { $trouble ->
        [full] this browser's storage is full. Free some room on this device, and try again
       *[refused] this browser lets the site keep nothing. A private window, or a site without HTTPS, may be the cause
    }
offline-broke-off = the connection broke off. What has come is kept
offline-no-page = the tables are kept, but the page itself could not be
offline-outdated = Some tables are new in this version. Those that you kept still work, and Offline fetches the new ones.
offline-all = All { $all } MB of tables are on this device.
offline-some =
    { $any ->
        [yes] { $kept }
       *[no] None
    } of the { $all } MB for offline are on this device.
offline-pieces = It holds { $size } MB of pieces that your games needed.
offline-earlier = Those of an earlier version serve until the rest have come.

## The terminal's board. Its dialogs hold 63 characters a line, and the players' lines 31.

terminal-too-small = The board needs { $columns } columns and { $rows } rows. Press q to quit.
# What a key does. Nine of these share a line of 73 characters.
terminal-key =
    { $use ->
        [hint] hint
        [play] play
        [undo] undo
        [values] values
        [review] review
        [resign] resign
        [new] new
        [save] save
        [open] open
        [help] help
        [start] start
        [back] back
        [confirm] confirm
        [cancel] cancel
        [on] on
        [mistake] next mistake
        [show-why] show why
        [close] close
        [turning] turning point
        [other] other line
        [next] next
        [more] more to train
        [restart] restart
        [retry] retry
        [why] why
        [again] again
       *[quit] quit
    }
terminal-new-game = merels: new game
terminal-rules =
    { $lasker ->
        [yes] On each turn, place a man or slide one along a line.
       *[no] Place your men in turn, then slide them along the lines.
    }
    Three in a line are a mill, and take an enemy man.
    { $mills ->
        [always] Any man may be taken.
        [never] A man in a mill is never taken.
       *[last-resort] A man in a mill is taken only if all are in mills.
    }
    You lose with two men, or no move.{ $flying ->
        [yes] { " " }Your last three may fly.
       *[no] { "" }
    }
terminal-keys =
    Click or drag; or use the arrows or Tab, then Enter; or type
    d2, d2-d3 or d2-d3xa1, then Enter. Esc drops a half-made move.
    The wheel, PgUp and PgDn scroll the lists.
terminal-marks =
    <W> chosen man   * where he can go   xBx can be taken   # banned
    (W) last move   (x) taken by it      { $hint } hint: p plays it
    With values on:  + wins   = draws   - loses   ? not certain
terminal-variant = This game is { $rules }.
terminal-list =
    { $values ->
        [yes] Values
       *[no] Moves
    } { $more ->
        [yes] (PgDn: more){ " " }
       *[no] { "" }
    }
terminal-you = you
terminal-stand-in = Hard, for Master
terminal-men = { $hand } in hand, { $men } on board, { $lost } lost
terminal-last-move = Last move: { $move }
terminal-repeated = Repeated: a third time draws
terminal-draw-clock = Draw clock: { $clock } of { $limit } plies
terminal-looking-up = Looking up...
terminal-save-as = Save as:
terminal-open = Open:
terminal-choose = Choose with the arrow keys or the mouse.
terminal-won = { side } wins, { $score }: { $ending }.
terminal-drawn = Draw: { $ending }.
terminal-thinks = { side } is thinking...
terminal-take-another = { side } takes another man: choose one marked x.
terminal-take-each = { side } takes a man for each mill: choose one marked x.
terminal-take = { side } has a mill: take a man marked x.
terminal-move-man = { side } to move { $point }: choose a marked point.
terminal-move-banned = { side } to move, but not straight back with { $move }.
terminal-place-or-move = { side } to place a man, or to move one.
terminal-place = { side } to place a man.
terminal-fly = { side } to fly a man to any empty point.
terminal-move = { side } to move a man.
terminal-not-kept = This game is not kept for training: { $cause }.
terminal-review-later = A game can be reviewed once it is over.
terminal-hint = Hint: { $move } ({ $source }). Press p to play it.
# $tables is sound, missing or damaged.
terminal-hint-source =
    { level-title }{ $tables ->
        [missing] , without tables
        [damaged] , as a table is damaged
       *[sound] { "" }
    }: { $score }
terminal-seeking-hint = Looking for a hint...
terminal-over = The game is over. Press w to review it, n for a new one, or u to take back a move.
terminal-computers-turn = It is the computer's turn.
terminal-place-instead = Choose the point again to place a man there.
terminal-no-undo = There is nothing to take back.
terminal-resigned = Press u to play on after all, w to review the game, or n for a new game.
terminal-ask-help = Press ? for the keys and the rules.
terminal-file-keys = Enter confirms, Ctrl-U clears the name, Esc cancels.
terminal-saved = Saved. Press o to open it again, or run `merels play --from { $file }`.
terminal-file-exists = That file exists. Press Enter again to replace it, or change the name.
terminal-file-unnamed = Name a file to save the game in.
terminal-not-saved = Cannot save to { $file }: { $cause }.
terminal-no-table = No table covers this position. Build it with `{ $command }`.
terminal-hard-stands-in = Hard plays in Master's place.
terminal-master-back = The tables cover the game again, so Master takes over.

## The terminal's menu. A label holds 12 characters.

terminal-label =
    { $question ->
        [game] Game
        [white] White's men
        [black] Black's men
        [flying] Flying
        [level] Level
       *[seat] You play
    }
terminal-game =
    { $name ->
        [six] six
        [twelve] twelve
        [lasker] lasker
        [morabaraba] morabaraba
        [five] five
        [ten] ten
        [eleven] eleven
        [old-german] old-german
        [sanmill-twelve] sanmill-twelve
        [sanmill-morabaraba] sanmill-morabaraba
        [sanmill-lasker] sanmill-lasker
        [nine] nine
       *[other] { $name }
    }
terminal-switch =
    { $on ->
        [yes] on
       *[no] off
    }
terminal-both-sides = both sides
terminal-start = Start
terminal-about-game = { $title }: { $difference }.
terminal-about-unnamed = These rules have no name.
terminal-about-men = For a handicap, give the stronger player fewer men.
terminal-about-flying = With flying, your last three men may go to any empty point.
terminal-about-seat = White moves first. Both sides is for two at one screen.
terminal-rating = Your rating is { $rating }, so try { level-title } next.
terminal-difference-nine = the usual game
terminal-difference-six = six men who do not fly
terminal-difference-twelve = twelve men, with diagonals
terminal-difference-lasker = ten men, who place or slide
terminal-difference-morabaraba = twelve, a ban, a short clock
terminal-difference-five = five men who do not fly
terminal-difference-ten = ten men
terminal-difference-eleven = eleven men, with diagonals
terminal-difference-old-german = men in mills are never taken
terminal-difference-sanmill-twelve = twelve; a full board loses
terminal-difference-sanmill-morabaraba = morabaraba, a shorter clock
terminal-difference-sanmill-lasker = lasker; placing bars flying

## The terminal's review and trainer

terminal-reviewing = Reviewing the game...
terminal-best-play = With best play: { $value }.
terminal-mistakes =
    { side }: { $count } { $count ->
        [one] mistake
       *[other] mistakes
    }.
terminal-unvalued = Some plies are not valued.
terminal-ply =
    Ply { $ply } of { $plies }{ $ply ->
        [0] { "" }
       *[other] : { side } played { $move }
    }
terminal-turning-point = The turning point: see the marks !o!.
terminal-standing =
    Rating { $rating }
    Puzzles { $puzzles }
    Daily streak { $streak }
    Endings { $endings }
    Openings { $openings }
    Mistakes due { $mistakes }
    Lines due { $lines }
terminal-solved = Solved.
terminal-thinking = Thinking...
terminal-wrong = Not that one.
terminal-courses = Training: { $courses }
terminal-six-men = Six men needs no tables: `merels train --men 6`.
terminal-progress-unsaved = Your progress is not saved: { $cause }.

## What `analyze` prints

terminal-side-men =
    { side }: { $men } on the board{ $hand ->
        [0] { "" }
       *[other] , { $hand } in hand
    }
terminal-clock = Clock: { $clock } of { $limit } plies
terminal-value = { to-move-value }.
terminal-over-won = The game is over: { side } has won ({ $ending }).
terminal-over-drawn = The game is over: a draw ({ $ending }).
terminal-without-draw-rules = Without the draw rules: { outcome } in { plies }.
terminal-legend = Risk and pressure estimate how likely the mover, and the opponent, is to give a draw away within three turns.
terminal-best-line = Best line: { $moves }
terminal-legal-moves = Legal moves: { $moves }
terminal-unknown-moves = Moves of unknown value: { $moves }
terminal-also = also { $moves }
terminal-turning-board = The turning point, after { $line }; look at { $points }:
terminal-why-line =
    { $loses ->
        [yes] Refutation
       *[no] Line
    }: { $line }

## What `review` prints

terminal-game-heading = Game { $number }: { $white } against { $black }
terminal-named-side = { $name } ({ side })
terminal-not-read = Not read: { $fault }
terminal-not-read-from = Not read from { $fault }
terminal-start-position = Start: { $position }  ({ $value })
terminal-end-position = End: { $position }
terminal-column =
    { $column ->
        [ply] ply
        [side] side
        [move] move
       *[value] value after it
    }
terminal-mistake = { mistake }; better was { $best } ({ $value })
terminal-line = line: { $line }
terminal-why = why: { $text }
terminal-result = Result: { $score }, { $ending }
# $why is cut, claimed or open.
terminal-no-result =
    Result: *, the game is not over{ $why ->
        [cut] { " " }where the reading stops
        [claimed] ; the record says { $claimed }
       *[open] { "" }
    }
terminal-side-unvalued = { $name }: { plies }, none valued
# $at lists the mistakes' plies.
terminal-side-summary =
    { $name }: { plies }{ $unknown ->
        [0] { "" }
       *[other] { " " }({ $unknown } not valued)
    }, { $count ->
        [0] no mistake
        [one] 1 mistake, at ply { $at }
       *[other] { $count } mistakes, at plies { $at }
    }{ $judged ->
        [yes] ; { $accuracy }
       *[no] { "" }
    }
terminal-retry = Try the last mistake again with `{ $command }`.
terminal-chart-draw = draw
terminal-results =
    { $name }: { $games } { $games ->
        [one] game
       *[other] games
    }; { $won } won, { $drawn } drawn, { $lost } lost{ $unfinished ->
        [0] { "" }
       *[other] , { $unfinished } unfinished
    }.
terminal-losses = Losses: { $blockades } by blockade, { $captures } down to two men, { $others } resigned or on time.
terminal-phase =
    { $phase ->
        [placing] placing
        [sliding] sliding
       *[ending] ending
    }
terminal-phase-count = { terminal-phase } { $count }
terminal-last-mistakes = Their last mistake, by phase: { $phases }.
terminal-mistake-count =
    { $count } { $count ->
        [one] mistake
       *[other] mistakes
    }
terminal-others = Others
terminal-repeats =
    { $count } { $count ->
        [one] position
       *[other] positions
    } went wrong more than once, up to symmetry
terminal-repeat = { $played }? better { $better }

## What `puzzles`, `book` and `train` print

terminal-puzzle =
    { $number }. { task }.{ $placing ->
        [yes] { " " }{ in-hand }.
       *[no] { "" }
    } Difficulty { $difficulty }.
terminal-seed = --seed { $seed } gives these puzzles again
terminal-from-stock = the tables are missing, so these are from the puzzles that come with merels
terminal-homework = the same puzzles as homework: { $link }
terminal-proved =
    { $count } of { $all } { $all ->
        [one] puzzle
       *[other] puzzles
    } proved
terminal-book =
    { side }'s book, { $rules }.
    Each row has a move of { other }'s and your answer; after one marked ?, its refutation.
terminal-begin-with = Begin with { $move }.
terminal-transposes = transposes
terminal-seeking-mistakes =
    looking for mistakes in { $count } { $count ->
        [one] game
       *[other] games
    }
terminal-found-mistakes = { terminal-mistake-count } to repeat, { $new } of them new
terminal-lines-removed =
    { $count } { $count ->
        [one] line
       *[other] lines
    } removed
terminal-lines-added =
    { $count } { $count ->
        [one] line
       *[other] lines
    } added
terminal-some-unknown = some values are unknown: { $cause }
