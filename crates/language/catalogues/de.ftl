### merels auf Deutsch. Ein Sprachmodell hat diese Übersetzung gemacht; Verbesserungen sind willkommen.
### Model-made. docs/languages.md says how to correct it, and en.ftl explains the variables.

## The language

language-name = Deutsch
language-tag = de

## The game's own words

side =
    { $side ->
        [white] Weiß
       *[black] Schwarz
    }
other =
    { $side ->
        [white] Schwarz
       *[black] Weiß
    }
white = Weiß
black = Schwarz
draw = Remis
to-move = { side } am Zug
side-wins = { side } gewinnt
in-hand = Noch zu setzen: Weiß { $white }, Schwarz { $black }
plies =
    { $plies } { $plies ->
        [one] Halbzug
       *[other] Halbzüge
    }
plies-dative =
    { $plies } { $plies ->
        [one] Halbzug
       *[other] Halbzügen
    }
list-and = { $first } und { $last }
list-or = { $first } oder { $last }
list-comma = { $first }, { $last }
phase-placing = Setzen
phase-sliding = Ziehen
phase-ending = Endspiel

## Values

draw-rule =
    { $how ->
        [clock] nach der { $limit }-Halbzug-Regel
        [clocks] nach der { $limit }- oder { $endgame }-Halbzug-Regel
       *[repetition] durch Stellungswiederholung
    }
how =
    { $how ->
        [exact] { " " }in { plies-dative }
        [least] { " " }in mindestens { plies-dative }
        [capture] , { plies } bis zum nächsten Schlagen oder Setzen
        [plain] { "" }
       *[rule] { " " }{ draw-rule }
    }
outcome =
    { $outcome ->
        [win] Gewinn
        [loss] Verlust
       *[draw] Remis
    }
value = { outcome }{ how }
value-unproved = unbekannt ({ outcome } oder Remis)
value-unknown = unbekannt
value-winner = { side } gewinnt{ how }
value-has-won = { side } hat gewonnen
value-seen = sieht { value }
value-estimate = geschätzt auf { $sign }{ $whole },{ $tenths } Steine
to-move-value = { side } am Zug: { $value }
grade-kind =
    { $kind ->
        [safe] sicher
        [testing] fordernd
       *[dangerous] gefährlich
    }
grade = { grade-kind }: Risiko { $risk } %, Druck { $pressure } %
mistake =
    macht aus einem { $had ->
        [win] Gewinn
       *[draw] Remis
    } { $left ->
        [draw] ein Remis
       *[loss] einen Verlust
    }

## How a game ends. $side has lost.

ending-two-men = { side } hat nur noch zwei Steine
ending-blockade = { side } kann nicht mehr ziehen
ending-repetition = dieselbe Stellung ist dreimal vorgekommen
ending-clock =
    { $limit } Halbzüge{ $endgame ->
        [0] { "" }
       *[other] { " " }(bei drei Steinen { $endgame })
    } sind ohne Schlagen oder Setzen vergangen
ending-full-board = das Brett ist voll
ending-resignation = { side } hat aufgegeben
ending-agreement = die Spieler haben sich auf Remis geeinigt
ending-time = { side } hat die Zeit überschritten

## The rules

rules-white-men =
    { $men ->
        [3] drei
        [4] vier
        [5] fünf
        [6] sechs
        [7] sieben
        [8] acht
        [9] neun
        [10] zehn
        [11] elf
       *[12] zwölf
    } Steine
rules-black-men =
    { $black ->
        [3] drei
        [4] vier
        [5] fünf
        [6] sechs
        [7] sieben
        [8] acht
        [9] neun
        [10] zehn
        [11] elf
       *[12] zwölf
    }
rules-men =
    { rules-white-men }{ $equal ->
        [yes] { "" }
       *[no] { " " }gegen { rules-black-men }
    }
rules-name =
    { rules-men } { $flying ->
        [yes] mit
       *[no] ohne
    } Springen{ $departs ->
        [yes] { " " }({ $departures })
       *[no] { "" }
    }
rules-heading =
    { rules-men }, { $flying ->
        [yes] mit
       *[no] ohne
    } Springen{ $departs ->
        [yes] , { $departures }
       *[no] { "" }
    }
departure-board =
    auf dem Brett für { $value ->
        [6] sechs
        [9] neun
       *[12] zwölf
    } Steine
departure-lasker = Lasker-Mühle
departure-lasker_flying = Springen erst nach dem Setzen
departure-from_mills =
    { $value ->
        [always] Steine in Mühlen dürfen geschlagen werden
       *[never] Steine in Mühlen sind immer sicher
    }
departure-double_mills = ein Stein für jede Mühle
departure-swing_back = kein sofortiges Zurückziehen
departure-full_board = ein volles Brett verliert
departure-clock_limit =
    { $value ->
        [none] ohne Zuggrenze
       *[other] { $value }-Halbzug-Regel
    }
departure-endgame_clock = { $value }-Halbzug-Regel bei drei Steinen
option-flying = Mit drei Steinen darf man springen
option-lasker = Man darf schon ziehen, solange man noch setzt
option-lasker_flying = In der Lasker-Mühle springen drei Steine
choice-lasker_flying =
    { $value ->
        [any-hand] Auch wenn noch welche zu setzen sind
       *[empty-hand] Erst wenn alle gesetzt sind
    }
option-from_mills = Ein Stein in einer Mühle darf geschlagen werden
choice-from_mills =
    { $value ->
        [last-resort] Wenn es keinen anderen gibt
        [always] Immer
       *[never] Nie
    }
option-double_mills = Zwei Mühlen zugleich schlagen
choice-double_mills =
    { $value ->
        [one] Einen Stein
       *[each] Je einen Stein
    }
option-swing_back = Sofort in die Mühle zurückzuziehen
choice-swing_back =
    { $value ->
        [free] Ist erlaubt
       *[banned] Ist verboten
    }
option-full_board = Ein volles Brett
choice-full_board =
    { $value ->
        [draw] Ist remis
       *[loss] Verliert
    }
variant-nine = Mühle
variant-six = Sechsermühle
variant-twelve = Zwölfermühle
variant-lasker = Lasker-Mühle
variant-morabaraba = Morabaraba
variant-five = Fünfermühle
variant-ten = Zehnermühle
variant-eleven = Elfermühle
variant-old-german = Alte deutsche Regeln
variant-sanmill-twelve = Sanmills Zwölfermühle
variant-sanmill-morabaraba = Sanmills Morabaraba
variant-sanmill-lasker = Sanmills Lasker-Mühle

## The computer's levels, by their $number

level-title =
    { $number ->
        [2] Anfänger
        [4] Leicht
        [8] Stark
        [11] Schwer
        [12] Meister
       *[other] Stufe { $number }
    }
level-summary =
    { $number ->
        [1] für kleine Kinder
        [2] übersieht Drohungen; gut zum Lernen
        [3] übersieht ab und zu eine Drohung
        [4] schlägt, was er sieht, und wenig mehr
        [5] weiß ein wenig über Raum
        [6] sieht Doppeldrohungen kommen, sobald gezogen wird
        [7] urteilt gut, rechnet aber nicht weit
        [8] setzt gut und rechnet ein paar Halbzüge voraus
        [9] rechnet weiter und weiß mehr vom Setzen
        [10] greift selten daneben
        [11] rechnet so tief, wie seine Zeit reicht
       *[12] fehlerlos, soweit die Tabellen reichen
    }
level-described = { level-title }: { level-summary }.

## Why a move or a position is refused

refused-move-shape = d2 setzt einen Stein, d2-d3 zieht oder springt, und d2-d3xa1 schlägt
refused-no-point = { $point } gibt es auf diesem Brett nicht
refused-game-over = die Partie ist zu Ende: { $ending }
refused-many-plies = zu viele Halbzüge sind ohne Schlagen oder Setzen vergangen
refused-hand-empty = { side } hat keinen Stein mehr zu setzen und muss ziehen, etwa d2-d3
refused-must-place = { side } hat noch Steine in der Hand und muss setzen
refused-no-man = { side } hat keinen Stein auf { $point }
refused-taken = das Feld { $point } ist besetzt
refused-not-adjacent = { $from } und { $to } sind keine Nachbarn auf einer Linie
refused-capture-owed = das schließt eine Mühle, also muss geschlagen werden: hänge x an, und eines von { $points }
refused-banned = der Stein auf { $from } kommt gerade aus der Mühle bei { $to } und darf nicht sofort zurück
refused-one-capture = zwei Mühlen zugleich schlagen nur einen Stein, außer mit --double-mills each
refused-many-captures = der Zug hat schon alle erlaubten Steine geschlagen, also bleibt der auf { $point } stehen
refused-no-mill = das schließt keine Mühle und kann daher nicht schlagen
refused-in-mill = der Stein auf { $point } steht in einer Mühle und ist sicher, solange es andere gibt
refused-sheltered = der Stein auf { $point } steht in einer Mühle, und nach diesen Regeln wird daraus nie geschlagen
refused-penned = Dieser Stein ist eingesperrt.
refused-ply = Halbzug { $ply }, { $text }: { $cause }
refused-position = ungültige Stellung: { $cause }
refused-rules = unmögliche Regeln: { $cause }
refused-crowded = { $men } Steine passen nicht auf ein Brett mit { $points } Feldern
refused-position-shape = eine Stellung besteht aus Brett, Seite am Zug, den Steinen in beiden Händen und vielleicht dem Zugzähler, etwa `.../.../.../....../.../.../... w 9 9`
refused-cell = das Brett enthält { $text }, wo nur W, B, . und / stehen dürfen
refused-point-count = das Brett hat { $found } Felder, das für { $men } Steine aber { $expected }
refused-ranks = die Reihen des Bretts müssen { $counts } Felder haben
refused-turn = die Seite am Zug ist { $text }, muss aber w oder b sein
refused-many-men = { side } hat { $found } Steine auf dem Brett und in der Hand, die Regeln geben aber nur { $most }
refused-few-men =
    { side } hat nur noch { $found } { $found ->
        [one] Stein
       *[other] Steine
    }, also wäre die Partie schon früher zu Ende gewesen
refused-hands = { side } ist mit { $mover } gegen { $waiter } in der Hand am Zug, aber wer am Zug ist, hat gleich viele oder einen mehr
refused-unequal-hands = { side } ist mit { $mover } gegen { $waiter } in der Hand am Zug, was bei { $men } abwechselnd gesetzten Steinen nie vorkommt
refused-many-lost = { side } fehlen { $lost } Steine, aber bisher können höchstens { $most } geschlagen worden sein
refused-clock-placing = der Zugzähler muss 0 sein, solange noch gesetzt wird
refused-clock-limit = der Zugzähler steht auf { $clock }, aber bei { $limit } ist die Partie remis
refused-table =
    die Tabelle { $file } fehlt{ $placed ->
        [yes] { " " }in { $folder }
       *[no] { "" }
    }; erzeuge sie mit `{ $command }`
refused-unproved = eine Stellungswiederholung könnte diese Partie remis machen, und die Suche nach einem Ausweg ist zu keinem Ende gekommen

## What is wrong with a record. The reader's rarer findings are not here, and stay in English.

record-bad = unlesbare Mitschrift: { $cause }
record-empty = sie enthält weder Züge noch eine Stellung
record-place =
    Zeile { $line }{ $game ->
        [0] { "" }
       *[other] , Partie { $game }
    }{ $ply ->
        [0] { "" }
       *[other] , Halbzug { $ply }
    }: { $cause }
record-move = { $text }: { $cause }
record-remark = { $text } wurde als Bemerkung übergangen
record-no-move = { $text } steht an der Stelle eines Zugs, ist aber keiner
record-half-move = Zug { $number } hat keinen zweiten Halbzug, also fehlt vielleicht einer
record-skipped-move = die Zugnummer { $number } wird übersprungen, also fehlt vielleicht ein Zug
record-unclosed = diese Klammer { $bracket } wird nie geschlossen
record-stops-at-mill = { $move } schließt eine Mühle, aber die Mitschrift nennt keinen geschlagenen Stein, also entfällt dieser Halbzug
record-goes-on = die Partie ist hier remis ({ $ending }), aber die Mitschrift geht weiter
record-wrong-result = die Mitschrift nennt das Ergebnis { $claimed }, aber nach den Regeln ist es { $score } ({ $ending })
record-rules-inferred = die Züge passen nur zu diesen Regeln: { $rules }
record-black-begins = Schwarz wird als Anziehender gelesen; wenn davor Züge fehlen, ergänze sie

## The coach's ideas, and the other themes of puzzles

theme-open-mill = Eine offene Mühle
theme-two-threats = Doppeldrohung
theme-unstoppable-mill = Eine unaufhaltsame Mühle
theme-running-mill = Zwickmühle
theme-penned-in = Eingesperrte Steine
theme-zugzwang = Zugzwang
theme-wrong-man = Der falsche Stein
theme-flying-too-soon = Der Gegner springt zu früh
theme-missed-mill = Eine verpasste Mühle
theme-which-mill = Welche Mühle man zulässt
theme-early-mill = Eine Mühle zu früh
theme-crossings = Die Kreuzungen
theme-room = Raum zum Ziehen
theme-quiet-move = Stiller Zug
theme-sacrifice = Opfer
theme-combination = Kombination
theme-only-win = Der einzige Gewinnzug
theme-only-defence = Die einzige Verteidigung
no-theme = Ohne benanntes Motiv

## Why a move is wrong: what it comes to. $side has played it.

effect =
    { $outcome ->
        [win] gewinnt
        [loss] verliert
       *[draw] hält remis
    }{ how }
why-already-lost = { $move } { effect }, aber hier hilft kein Zug mehr.
why-win-to-loss = { $move } verschenkt den Gewinn und { effect }.
why-one-defence = { $move } reicht nur zum Remis{ how }: { other } hat genau eine Verteidigung, { $reply }.
why-defence = { $move } reicht nur zum Remis{ how }: { other } hält mit { $reply }.
why-only-draws = { $move } reicht nur zum Remis{ how }.
why-loses = { $move } { effect }.
why-sound = An { $move } ist nichts falsch: Der Zug { effect }.

## Why a move is wrong: its idea. $side is the one that has the idea, and $points are to be looked at.

sighting =
    { $idea }{ $when ->
        [now] { "" }
        [after] { " " }nach { $line }
        [later] { " " }nach { $ply } Halbzügen der Variante
       *[missed] { " " }nach { $ply } Halbzügen dieser Variante
    }:{ " " }
idea-wrong-man = { sighting }Die Mühle ist richtig, aber zu schlagen ist der Stein auf { $points }, nicht der auf { $taken }.
idea-wrong-men = { sighting }Die Mühlen sind richtig, aber zu schlagen sind die Steine auf { $points }, nicht die auf { $taken }.
idea-flying-too-soon = { sighting }{ side } hat nur noch drei Steine, und die dürfen jetzt überallhin springen.
idea-which-mill =
    { sighting }{ side } drohte Mühlen auf { $points }, und { other } muss eine zulassen. Zu verhindern war die auf { $point }, wo { $reply } jetzt einen Stein schlägt{ $next ->
        [new] { " " }und gleich wieder droht, auf { $more }
        [old] , und die Mühle auf { $more } kommt noch
       *[none] { "" }
    }.
idea-open-mills = { sighting }{ side } kann auf { $points } eine Mühle schließen und spielt { $reply }.
idea-unblocked-mill = { sighting }Der Stein auf { $point } hat sie blockiert, und jetzt spielt { side } { $reply }.
idea-open-mill = { sighting }{ side } schließt sie mit { $reply }.
idea-missed-mill = { sighting }{ side } musste jetzt schlagen, mit der Mühle auf { $points }.
idea-early-mill =
    { sighting }{ other } hat auf { $points } die erste Mühle geschlossen und verliert trotzdem. { $price ->
        [recapture] { side } holt sich bald einen Stein zurück und steht für den nächsten besser
        [crossings] { side } hat die besseren Felder, etwa { $held }
       *[tied] Diese drei Steine hängen an einer Linie, während { side } frei aufbauen kann
    }.
idea-crossings =
    { sighting }{ side } hält { $held } von { $all }, auf { $points }, und { other } { $others ->
        [0] keine
       *[other] nur { $others }
    }. Ein Stein dort kann in vier Richtungen ziehen und ist schwer einzusperren.
idea-room =
    { sighting }{ other } hat { $less ->
        [0] keinen Zug
        [one] nur einen Zug
       *[other] nur { $less } Züge
    }, { side } aber { $more }{ $count ->
        [0] { "" }
        [one] , und der Stein auf { $points } ist eingesperrt
       *[other] , und die Steine auf { $points } sind eingesperrt
    }. Wem die Züge ausgehen, der muss nachgeben.
idea-every-move-opens = { sighting }{ side } droht nichts, aber nach jedem Zug von { other } kann { side } eine Mühle schließen.
idea-two-threats =
    { sighting }{ side } droht Mühlen auf { $points }, und { other } kann nicht { $count ->
        [2] beide
       *[other] alle
    } verhindern.
idea-block-opens = { sighting }{ side } droht eine Mühle auf { $points }, und wer sie blockiert, gibt eine andere frei.
idea-opened-mill = { sighting }{ side } hat die Mühle auf { $points } geöffnet, und { other } kommt nicht dorthin.
idea-out-of-reach = { sighting }{ side } droht eine Mühle auf { $points }, und { other } kommt nicht dorthin.
idea-penned-in =
    { sighting }{ $count ->
        [0] { other } kann keinen der { $all } Steine mehr ziehen
        [one] { other } kann von { $all } Steinen nur den auf { $points } ziehen, { side } aber { $others } Steine
       *[other] { other } kann von { $all } Steinen nur die auf { $points } ziehen, { side } aber { $others } Steine
    }.
idea-running-mill = { sighting }{ side } kann einen Stein zwischen { $points } hin- und herziehen und schließt jedes Mal eine Mühle.
idea-zugzwang =
    { sighting }{ other } würde durch Aussetzen halten, muss aber ziehen. { $count ->
        [one] Nur der Stein auf { $points } kann ziehen, und er
       *[other] Die Steine auf { $points } können ziehen, und jeder
    } wird gebraucht, wo er steht.

## Why a move is wrong: how the loss goes on. $side wins, and $finish is two-men or blockade.

course-wins-man = { side } gewinnt einen Stein, etwa mit { $line }.
course-slow = { side } gewinnt langsam: In der Variante, die mit { $line } weitergeht, fällt der erste Stein im { $ply }. Halbzug.
course-unknown = { side } kann den Gewinn erzwingen, aber diese Tabellen zeigen den Weg nicht.
course-first-mill = { other } schließt die erste Mühle und verliert trotzdem.
course-finish =
    { $finish ->
        [blockade] kann { other } nicht mehr ziehen
       *[two-men] hat { other } nur noch zwei Steine
    }
course-last-capture = Der im { $ply }. Halbzug geschlagene Stein beendet die Partie: Danach { course-finish }.
course-end = Am Ende { course-finish }.
course-capture = { side } schlägt erstmals im { $ply }. Halbzug, und am Ende { course-finish }.
course-no-capture = { side } schlägt keinen Stein, aber am Ende { course-finish }.

## Why a move is wrong: the better one, for $side

better =
    { $only ->
        [yes] Nur { $move } { $outcome ->
                [draw] hält das Remis
               *[win] gewinnt
            }
       *[no] Stattdessen { $outcome ->
                [draw] hält { $move } das Remis
               *[win] gewinnt { $move }
            }
    }{ how }
better-end =
    { $answered ->
        [yes] , und auf { $reply } folgt dann { $answer }
       *[no] { "" }
    }.
better-plain =
    { better }{ $answered ->
        [yes] : Auf { $reply } folgt dann { $answer }
       *[no] { "" }
    }.
better-blocks = { better }: Der Zug blockiert die Mühle auf { $points }{ better-end }
better-breaks = { better }: Der Zug schlägt einen Stein, den { other } für die Mühle auf { $points } braucht{ better-end }
better-guards = { better }: Der Stein bleibt auf { $points }, einem Feld, das { other } braucht{ better-end }
better-spoils = { better }: Der Zug stellt einen Stein in die Linie aus { $points }, sodass { other } dort keine Mühle bekommt{ better-end }
better-crossing = { better }: Der Zug besetzt eine Kreuzung{ better-end }
better-captures = { better }: Der Zug schlägt sofort einen Stein{ better-end }
better-frees = { better }: { side } bekommt mehr Raum, mit { $more } möglichen Zügen statt { $less }{ better-end }
better-threatens =
    { better }: Der Zug droht { $count ->
        [one] eine Mühle auf { $points } und beschäftigt damit { other }
       *[other] Mühlen auf { $points }
    }{ better-end }
why-not = Warum nicht { $move }?
why-better = Besser: { $move }
why-place = Halbzug { $ply } von { $plies }, { side } am Zug.

## Remarks in a review. $goal is win or draw.

remark-only-move =
    Gut gefunden: der einzige Zug, der { $goal ->
        [win] gewinnt
       *[draw] das Remis hält
    }.
remark-trouble = Hier beginnen die Schwierigkeiten. Der Zug hält noch remis, aber mit { $risk } % Risiko, während { $safer } nur { $less } % hat.
remark-longer =
    Verlängert die Partie: Aus einem Gewinn in { $best } { $best ->
        [one] Halbzug
       *[other] Halbzügen
    } wurde einer in { $played }.
remark-shorter = Verkürzt die Partie: Aus einem Verlust in { $best } Halbzügen wurde einer in { $played }.
accuracy =
    { $percent } % genau{ $rated ->
        [yes] , wie { level-title }
       *[no] { "" }
    }
accuracy-of-side = { side }: { accuracy }.

## Exercises. $goal is win or draw.

task =
    { side } zieht und { $goal ->
        [win] gewinnt
       *[draw] hält remis
    }
title-lesson = Lektion { $number }: { $title }
title-puzzle = Aufgabe, Schwierigkeit { $difficulty } von 5
title-daily = Aufgabe des Tages, Schwierigkeit { $difficulty } von 5
title-ending = Endspiel, { $own } gegen { $theirs }
title-play-out = Aufgabe zum Ausspielen
title-mistake = Aus deiner eigenen Partie
title-book = Das Eröffnungsbuch
title-repertoire = Dein Repertoire
brief-puzzle = { task }. Das schafft nur ein Zug.
brief-win = { task }, gegen die beste Verteidigung.
brief-hold = { task }, { $moves } Züge lang.
brief-mistake = { task }. Du hast hier { $move } gespielt.
brief-book = Spiele die nächsten { $moves } Buchzüge für { side }.
brief-line = Spiele deine Variante für { side }, und dann weiter.
brief-mill = { side } zieht und schließt eine Mühle.
slip-draws =
    Das reicht nur zum Remis{ $how ->
        [plain] { "" }
       *[rule] { " " }{ draw-rule }
    }.
slip-loses = Das verliert.
slip-win = Das vergibt den Gewinn.
slip-no-mill = Das schließt keine Mühle.
slip-line = Das ist spielbar, aber deine Variante geht mit { $move } weiter.
slip-book = Das ist spielbar, aber das Buch spielt { $move }.
slip-slower = Das kostet Zeit: Aus dem Gewinn in { $best } wurde einer in { $played }.
reply-ends = { side } spielt { $move }. Die Partie ist zu Ende: { $ending }.
reply-hold =
    { side } spielt { $move }. Noch { $moves } { $moves ->
        [one] Zug
       *[other] Züge
    }.
reply-go-on = { side } spielt { $move }. Weiter.
reply-mistake = { side } spielt { $move } und ist jetzt zu besiegen. Finde den Gewinn.
praise-result =
    Das { $goal ->
        [win] gewinnt
       *[draw] hält das Remis
    }.
praise-themes = Motive: { $themes }.
praise-line = Das ist das Ende der Variante.
praise-mill = Das ist eine Mühle.
praise-punished = Das bestraft den Fehler.
sequel-won =
    Nach { $line } hat { side } { $over ->
        [yes] die Partie
       *[no] einen Stein
    } gewonnen.
sequel-held = Nach { $line } ist es immer noch remis.
hint-capture = Schließe eine Mühle, und überlege, welchen Stein du schlägst.
hint-defend = Schau, was { side } droht.
hint-wait = Deine Mühle kann warten.
hint-two-threats = Suche eine Doppeldrohung.
hint-threat = Stelle eine Drohung auf.
hint-quiet = Es ist ein stiller Zug: Denke an Raum, und daran, was der Gegner will.
hint-man = Ziehe den Stein auf { $point }.
hint-line = Schau auf die Linie aus { $points }.
hint-move = Spiele { $move }.

## When the coach has nothing to set

lack-flying = nach diesen Regeln wird nicht gesprungen: { $rules }
lack-puzzle =
    { $games } Partien ergaben keine weitere solche Aufgabe{ $themed ->
        [yes] { " " }mit dem Motiv { $theme }
       *[no] { "" }
    }; wähle eine andere Art
lack-stock = keine der mitgelieferten Aufgaben ist von dieser Art; wähle eine andere
lack-ending =
    es fand sich kein Endspiel{ $chosen ->
        [yes] { " " }{ $men }
       *[no] { "" }
    } zum { $goal ->
        [win] Gewinnen
        [draw] Halten
       *[any] Gewinnen oder Halten
    } ({ $rules }); wähle ein anderes
lack-mistakes = es gibt noch keine Fehler von dir zum Wiederholen
lack-unlearned = du hast aus all deinen Fehlern gelernt
lack-due =
    kein Fehler ist fällig; der nächste kommt in { $days } { $days ->
        [one] Tag
       *[other] Tagen
    } wieder
line-left-out = die Variante „{ $line }“ wird ausgelassen
line-too-many = { line-left-out }: Ein Repertoire fasst höchstens { $most } Varianten
line-no-start = { line-left-out }: Sie beginnt nicht mit dem leeren Brett
line-unsound =
    { line-left-out }: { $move } vergibt { $goal ->
        [win] den Gewinn
       *[draw] das Remis
    }
line-no-move = { line-left-out }: Sie enthält keinen Zug von { side }
line-due =
    { $days ->
        [0] heute fällig
        [one] fällig in 1 Tag
       *[other] fällig in { $days } Tagen
    }

## Exercises from a link or a file

unproved-link = der Link zu dieser Aufgabe ist beschädigt oder unvollständig
unproved-goal =
    sie gilt als { $goal ->
        [win] Gewinn
       *[draw] Remis
    } für { side }, aber die Stellung ist ein { outcome }
unproved-lost = { side } steht auf Verlust, also gibt es nichts zu finden
unproved-over = in ihrer Stellung ist die Partie schon zu Ende
unproved-move =
    ihre Lösung spielt { $move } im { $ply }. Halbzug, und das vergibt { $goal ->
        [win] den Gewinn
       *[draw] das Remis
    }
unproved-puzzle = diese Aufgabe wird ausgelassen: { $cause }
pack-left-out = Aufgabe { $number } wird ausgelassen: { $cause }
pack-unread = das ist weder ein Aufgabenpaket von Sanmill noch die Ausgabe von `merels puzzles --json` ({ $cause })
pack-empty = diese Datei enthält keine Aufgaben; nimm ein Paket von Sanmill oder die Ausgabe von `merels puzzles --json`
pack-too-large = eine Datei darf { $most } Aufgaben und { $megabytes } MB enthalten
pack-unknown-rules = merels kennt ihre Regeln nicht: { $name }

## The sheet to print

sheet-title = Mühle-Aufgaben
sheet-name = Name:
sheet-difficulty = Schwierigkeit { $difficulty } von 5
sheet-solutions = Lösungen
sheet-notation = Regeln: { $rules }. d2 setzt einen Stein, d2-d3 zieht einen, und d2-d3xa1 schlägt dazu den Stein auf a1.
sheet-homework = Diese Aufgaben am Brett lösen
sheet-count = ein Blatt hat 1 bis { $most } Aufgaben
diagram-over = Die Partie ist zu Ende: { $ending }
diagram-ban = { side } darf nicht mit { $move } zurück
diagram-legend =
    + Gewinn, = Remis, − Verlust, mit Halbzügen bis zum { $metric ->
        [end] Ende
       *[capture] Schlagen oder Setzen
    }

## The course of lessons

lesson-close-a-mill = Eine Mühle schließen
method-close-a-mill = Drei deiner Steine auf einer Linie sind eine Mühle, und eine Mühle schlägt einen Stein. Suche die Linie, auf der du zwei hast, und fülle die Lücke.
lesson-block-a-mill = Eine Mühle blockieren
method-block-a-mill = Suche vor jedem Zug nach einer Linie mit zwei gegnerischen Steinen und einer Lücke. Die Linien quer zu den Ringen übersieht man am leichtesten.
lesson-which-man = Welchen Stein man schlägt
method-which-man = Schlage den Stein, der am meisten leistet: zuerst einen, der zu einer Drohung gehört, dann einen, der eine deiner Mühlen blockiert. Befreie dabei keine eingesperrten Steine.
lesson-two-threats = Die Doppeldrohung
method-two-threats = Eine Drohung wird blockiert, zwei nicht. Suche zwei offene Linien, die sich treffen und auf denen je ein Stein von dir steht, und besetze den Treffpunkt. Eine einfache Drohung kann dir die Zeit verschaffen, das vorzubereiten.
lesson-see-them-coming = Doppeldrohungen kommen sehen
method-see-them-coming = Suche ein freies Feld, auf dem sich zwei Linien treffen, die nur gegnerische Steine tragen. Stelle einen Stein in eine der beiden, oder beschäftige den Gegner mit Drohungen, deren Abwehr ihm nichts nützt.
lesson-crossings = Die Kreuzungen
method-crossings = Ein Stein auf b4, d2, d6 oder f4 kann in vier Richtungen ziehen, einer in der Ecke nur in zwei. Besetze die Kreuzungen früh, und überlasse dem Gegner nicht drei davon.
lesson-early-mill = Eine Mühle zu früh
method-early-mill = Eine Mühle in den ersten Zügen kostet oft die Partie. Sie bindet drei Steine an eine Linie, während der Gegner sich ausbreitet und den Stein zurückgewinnt. Frage dich, was deine Steine danach tun.
lesson-which-mill = Welche Mühle man zulässt
method-which-mill = Wenn zwei Mühlen drohen, wählst immer noch du. Verhindere die, die eine neue Drohung brächte oder die sich öffnen und wieder schließen ließe. Lass die zu, die du einsperren kannst.
lesson-room = Raum zum Ziehen
method-room = Die letzten Steine, die du setzt, entscheiden, wer ziehen kann. Zähle die Züge, die beide Seiten haben werden, und bevorzuge ein Feld mit freien Nachbarn.
lesson-open-a-mill = Eine unaufhaltsame Mühle
method-open-a-mill = Sobald gezogen wird, gewinnt eine Drohung einen Stein, wenn kein Gegner neben der Lücke steht. Öffne also eine Mühle dort, wo niemand hineinziehen kann, und schließe sie wieder.
lesson-running-mill = Die Zwickmühle
method-running-mill = Baue zwei Mühlen nebeneinander, sodass ein Stein die eine öffnet und damit die andere schließt. Er schlägt dann in jedem Zug. Verhindere das beim Gegner um jeden Preis.
lesson-pen-in = Die Steine einsperren
method-pen-in = Wer nicht ziehen kann, hat verloren. Bleibe mit deinen Steinen neben seinen, nimm ihm die letzten freien Felder, und behalte einen Stein für Wartezüge.
lesson-zugzwang = Zugzwang
method-zugzwang = Aussetzen gibt es nicht. Wenn alle seine Steine dort gebraucht werden, wo sie stehen, mache einen Zug, der nichts ändert, und er muss nachgeben.
lesson-4v3 = Vier gegen drei
method-4v3 = Vier Steine gewinnen gegen drei nur durch eine sofortige Mühle. Hast du keine, so bringt auch kein Plan eine: Spiele auf Remis. Halte deine Steine dort, wo sie blockieren können, denn seine springen und drohen von überall.
lesson-7v3 = Sieben gegen drei
method-7v3 = Neun von zehn dieser Endspiele sind gewonnen. Drohe Zug um Zug, damit er keine Zeit für eine eigene Mühle hat, bis jeder seiner drei Steine eine Mühle blockiert. Mache dann einen Wartezug: Er muss von einer wegspringen.
lesson-7v4 = Sieben gegen vier
method-7v4 = Neun von zehn dieser Endspiele sind gewonnen, ebenso wie sieben gegen drei. Du darfst also seinen vierten Stein schlagen, aber achte zuerst darauf, dass die anderen drei keine Mühle drohen: Sie werden springen, und sechs gegen drei ist meist remis.
lesson-6v4 = Sechs gegen vier
method-6v4 = Nur eines von vier dieser Endspiele ist gewonnen, und es kann 79 Züge dauern. Halte seine vier Steine getrennt und beengt, und schlage nicht voreilig: Sechs gegen drei gewinnt man in vier Zügen oder gar nicht. Schlage erst, wenn eine Doppeldrohung folgt, selbst um den Preis eines Steins.

## What the server refuses

server-busy = der Server ist ausgelastet; versuche es gleich noch einmal
server-out-of-time = nach { $seconds } s gab es noch keine Antwort; verlange weniger
server-name = ein Name ist eine Zeile mit höchstens { $most } Zeichen
server-not-joined = der andere Spieler ist noch nicht beigetreten
server-over = die Partie ist zu Ende
server-not-over = die Partie ist noch nicht zu Ende
server-seats-taken = beide Plätze sind besetzt, aber du kannst zuschauen
server-stale-move = der Zug gilt für Halbzug { $ply }, aber an der Reihe ist Halbzug { $next }
server-turn = { side } ist am Zug
server-many-games = zu viele neue Partien; versuche es in einer Minute noch einmal

## The page's frame. In a text of the HTML, `this` is set as code and *this* in bold.

page-description = Mühle mit sechs, neun und zwölf Steinen, mit dem exakten Wert jeder Stellung.
nav-screens = Bereiche
nav-play = Spielen
nav-friend = Zu zweit
nav-analyse = Analyse
nav-train = Üben
nav-learn = Lernen
settings-language = Sprache
settings-unfetched = Diese Sprache lässt sich gerade nicht laden. Versuche es wieder, wenn du online bist.
settings-sounds = Töne
settings-translation = Von einem Sprachmodell übersetzt. Wie man Fehler verbessert, steht in `docs/languages.md`.
storage-full = Der Speicher dieses Browsers ist voll oder abgeschaltet, daher ist deine letzte Arbeit nicht gesichert. Sie bleibt, solange diese Seite offen ist.
storage-to-file = In eine Datei sichern
storage-closed = Dieser Browser öffnet sein Archiv nicht, daher fehlen ältere Partien und Analysen hier und im Export. Lade die Seite neu, um es noch einmal zu versuchen.
storage-risk = Dieser Browser hat nicht zugesagt, deine Partien und deinen Fortschritt zu behalten. Er kann sie bei Platzmangel löschen, und Safari tut das nach sieben Tagen ohne Besuch.
storage-copy = Eine Kopie sichern
storage-damaged = Etwas, das dieser Browser gespeichert hatte, ist unlesbar. Es wurde beiseitegelegt, und der Export schreibt es in die Datei.

## Work under way. Each entry of the family doing names some, and is $doing in the first two.

task-working = { $doing } …
task-failed = Fehlgeschlagen: { $doing }. { $reason }
try-again = Noch einmal versuchen
no-server = der Server ist nicht erreichbar
server-status = der Server antwortete mit { $status }
doing-page = Seite laden
doing-record = Mitschrift lesen
doing-read-on = Weiterlesen
doing-pgn = PGN schreiben
doing-look-up = Stellung nachschlagen
doing-review = Partie auswerten
doing-reviews = Partien auswerten
doing-open-game = Partie öffnen
doing-check-position = Stellung prüfen
doing-join = Beitreten
doing-resign = Aufgeben
doing-offer-draw = Remis anbieten
doing-offer-rematch = Revanche anbieten
doing-accept = Annehmen
doing-decline = Ablehnen
doing-send = { $move } senden
doing-save = Sichern
doing-find-games = Deine Partien suchen
doing-make-game = Partie anlegen
doing-lessons = Lektionen laden
doing-tables = Tabellen suchen
doing-start = Partie beginnen
doing-send-move = Zug senden
doing-load-game = Partie laden
doing-computer = Zug des Computers abfragen
doing-hint = Tipp suchen
doing-open-position = Stellung öffnen
doing-book = Im Buch nachschlagen
doing-positions = Stellungen suchen
doing-rules = Regeln lesen
doing-import = Importieren
doing-export = Exportieren
doing-keep-mistakes = Fehler merken
doing-remove-line = Variante entfernen
doing-add-line = Variante hinzufügen
doing-lines = Deine Varianten lesen
doing-exercise = Übung suchen
doing-check-move = Zug prüfen
doing-save-progress = Fortschritt sichern
doing-read-progress = Fortschritt lesen
doing-find-mistakes = Fehler in deinen Partien suchen
doing-line = Variante spielen
doing-why = Erklärung suchen
doing-sheet = Aufgaben auswählen
doing-pack = Aufgaben lesen
doing-keep = Alles speichern

## Words that several screens share

cancel = Abbrechen
close = Schließen
start = Los
game = Partie
moves = Züge
review = Auswertung
hint = Tipp
why = Warum?
you = Du
you-play = Du spielst
computer = Computer
your-move = Du bist am Zug
you-win = Du gewinnst
how-to-play = So wird gespielt
export = Exportieren
import = Importieren
download-pgn = PGN herunterladen
copy-link = Link kopieren
link-copied = Der Link ist kopiert.
copy-by-hand = Kopiere diesen Link:
step-first = Erste Stellung
step-back = Zurück
step-forward = Vor
step-last = Letzte Stellung
setting-up = Das Brett wird aufgebaut
show-guides = Mögliche Züge zeigen
share = { $part } von { $whole }
sign =
    { $outcome ->
        [win] G
        [loss] V
        [draw] =
       *[unknown] ?
    }
listed-move =
    { $value }{ $graded ->
        [yes] , { grade }
       *[no] { "" }
    }{ $mirrored ->
        [yes] ; auch { $images }
       *[no] { "" }
    }
listed-refuted = { $value }, durch { $line }
marked-draw = { $value } ({ grade-kind })
last-move = Letzter Zug: { $move }.
clock-warning = Remis in { plies-dative }, wenn kein Stein geschlagen wird.
side-to-move = { to-move }.
level-in-name =
    { $level ->
        [beginner] Anfänger
        [easy] Leicht
        [strong] Stark
        [hard] Schwer
        [master] Meister
       *[other] Stufe { $level }
    }
computer-level =
    Computer ({ level-in-name }{ $helped ->
        [0] { "" }
       *[other] , { $helped } von Schwer
    })

## The board

board = Brett
board-keys = Brett. Nimm die Pfeiltasten und Enter, oder tippe den Namen eines Felds.
board-men = Weiß auf { $white }. Schwarz auf { $black }.
point-white = weißer Stein
point-black = schwarzer Stein
point-empty = frei
point-unsent = nicht gesendet
point-selected = gewählt
point-movable = kann ziehen
point-target = erreichbar
point-victim = kann geschlagen werden
point-banned = darf nicht zurück nach { $to }
pile-taken = { $count } geschlagen
pile-hand = { $count } zu setzen
pick-banned = Der Stein auf { $from } hat gerade die Mühle bei { $to } verlassen und darf nicht sofort zurück.
pick-safe = Dieser Stein ist in seiner Mühle sicher.
pick-take =
    { $mills ->
        [1] Mühle! Schlage
        [2] Zwei Mühlen! Schlage für jede
       *[other] Drei Mühlen! Schlage für jede
    } einen { $side ->
        [white] schwarzen
       *[black] weißen
    } Stein.
pick-take-another =
    Schlage noch einen { $side ->
        [white] schwarzen
       *[black] weißen
    } Stein.
pick-destination = Wähle sein Ziel, oder ihn selbst, um ihn stehen zu lassen.
pick-place =
    Setze einen Stein auf ein freies Feld{ $slides ->
        [yes] , oder ziehe einen
       *[no] { "" }
    }.
pick-slide = Ziehe einen Stein entlang einer Linie.
pick-slide-banned = Ziehe einen Stein entlang einer Linie, aber nicht sofort von { $from } nach { $to } zurück.
pick-fly = Nur noch drei Steine: Springe auf ein beliebiges freies Feld.

## The players' time

time = Bedenkzeit
time-none = Unbegrenzt
time-control =
    Je { $minutes } { $minutes ->
        [one] Minute
       *[other] Minuten
    }{ $increment ->
        [0] { "" }
       *[other] , plus { $increment } s pro Zug
    }
time-of-side = Bedenkzeit von { side }

## The choice of rules

form-game = Spiel
form-six = Sechs Steine
form-nine = Neun Steine
form-twelve = Zwölf Steine
form-other = Andere Regeln
form-more = Weitere Regeln: Lasker-Mühle, eine Vorgabe …
form-known = Bekanntes Spiel
form-own = Eigene Regeln
form-white-men = Steine von Weiß
form-black-men = Steine von Schwarz
form-clock = Halbzüge ohne Schlagen bis zum Remis
form-no-clock = Keine Grenze
form-endgame-clock = Oder weniger, bei drei Steinen
form-same = Genauso viele

## Play

play-review = Die Partie auswerten
play-undo = Zurück
play-redo = Wiederholen
play-new = Neue Partie
play-on = Aus dieser Stellung weiterspielen
play-no-moves = Drei in einer Linie schlagen einen Stein. Du gewinnst, wenn dem Gegner nur zwei Steine oder kein Zug mehr bleiben.
play-unfinished = Unbeendete Partien
play-unfinished-count = { play-unfinished } ({ $count })
play-kept = Die laufende Partie bleibt unter *Unbeendete Partien* erhalten.
play-two = Zwei Spieler
play-computer = Der Computer
play-against = Gegen den Computer ({ level-in-name })
play-best-available = Stärkste verfügbare
play-stand-in = Schwer, bis es Tabellen gibt.
play-rating = Deine Wertung ist { $rating }.
play-try-level = Versuche es mit: { level-title }
play-hint =
    Versuche { $move }. { $source ->
        [certain] Exakt
        [tables] Aus den Tabellen
       *[search] Nicht exakt, da die Tabellen hier nicht reichen
    }: { $score }.
play-is-over = Diese Partie ist zu Ende: { $ending }.
play-leave = Dieser Browser kann die laufende Partie nach dem Schließen der Seite nicht behalten. Trotzdem verlassen?
play-other-tab = Die Partie ist in einem anderen Tab weitergegangen. So steht sie jetzt.
play-thinking = Der Computer denkt nach
play-computers-side = Er spielt { side }.
play-paused = Die Partie ist unterbrochen
play-unsent = Der Zug { $move } ist gemerkt, aber noch nicht ausgeführt.
play-nothing-lost = Nichts ist verloren gegangen.
play-hard-plays = Es spielt Schwer, denn { $cause }
play-delete = Löschen
play-delete-named = Löschen: { $title }
play-confirm-delete =
    Diese Partie löschen?
    { $title }

## Friend

friend-title = Gegen Freunde spielen
friend-intro = Lege eine Partie an und verschicke ihren Link. Jeder zieht auf dem eigenen Gerät, und niemand braucht ein Konto.
friend-only-here = Ein Link dieses Servers funktioniert nur auf diesem Computer. Für andere starte ihn mit `merels serve --listen 0.0.0.0:9624`.
friend-link-only-here = Dieser Link funktioniert nur auf diesem Computer. Für andere starte den Server mit `merels serve --listen 0.0.0.0:9624` und lade diese Seite neu.
friend-name = Dein Name
friend-optional = Optional
either = Egal
friend-make = Partie anlegen
your-games = Deine Partien
friend-none = Noch keine. Hier stehen die Partien, die du in diesem Browser anlegst oder denen du beitrittst.
friend-absent = Partien, die dieser Server nicht hat
friend-absent-why = Sie sind abgelaufen, oder der Server wurde mit einer anderen Partiedatei gestartet. Deine Plätze bleiben erhalten.
friend-game = Eine Partie unter Freunden
friend-finding = Die Partie wird gesucht
friend-offline = Die Verbindung ist weg. Die Partie ist sicher und geht weiter, sobald sie wieder da ist.
friend-link = Der Link für deinen Mitspieler
friend-copy = Den Link kopieren
friend-join = Der Partie beitreten
friend-own-game = Ist das deine eigene Partie? Dann lass diesen Platz deinem Mitspieler, und wähle „Meinen Platz mitnehmen“ dort, wo du sie angelegt hast.
friend-decline = Ablehnen
friend-accept = Annehmen
friend-offer-draw = Remis anbieten
friend-resign = Aufgeben
friend-confirm-resign = Diese Partie aufgeben?
friend-rematch = Revanche
friend-next = Nächste Partie
friend-move-seat = Meinen Platz mitnehmen
friend-seat-how = Öffne diesen Link auf einem anderen Gerät oder in einem anderen Browser. Wer ihn hat, kann für dich ziehen.
friend-seat-link = Der Link zu deinem Platz
friend-copy-seat = Den Link zu meinem Platz kopieren
friend-no-moves = Noch keine Züge. In einer Partie unter Freunden gibt es keine Tipps.
friend-no-server = Eine Partie per Link braucht einen Server, und diese Seite hat keinen: Sie läuft allein in deinem Browser.
friend-one-screen = Ihr könnt zu zweit an einem Bildschirm spielen: Wählt unter Spielen *Neue Partie* und *Zwei Spieler*. Für zwei Geräte installiert einer von euch merels und startet `merels serve`.
friend-to-play = Zum Spielen
friend-refused = Die Partie lässt sich nicht zeigen
friend-gone = Diese Partie gibt es nicht
friend-gone-seat = Sie ist abgelaufen, oder der Server wurde mit einer anderen Partiedatei gestartet. Dein Platz bleibt erhalten.
friend-gone-link = Vielleicht ist der Link unvollständig, oder die Partie ist abgelaufen.
friend-free-seat = Freier Platz
friend-nobody = Noch niemand beigetreten
friend-rematch-offered = Revanche angeboten
friend-you-offered = Du hast Revanche angeboten
friend-draw-offered = Remis angeboten
friend-their-move = Der Gegner ist am Zug
friend-your-side = Du spielst { side }
friend-forget = Vergessen
friend-forget-named = Vergessen: { $title }
friend-confirm-forget = Diesen Platz vergessen? Wenn seine Partie wiederkommt, kannst du nur zuschauen.
friend-no-seat = Dieser Link gehört zu keinem Platz der Partie. Vielleicht ist er unvollständig.
friend-invitation = Eine Einladung
friend-against = Gegen { $name }
friend-offers =
    { $name } bietet { $offer ->
        [draw] Remis
       *[rematch] Revanche
    } an.
friend-declined =
    { $name } hat { $offer ->
        [draw] das Remis
       *[rematch] die Revanche
    } abgelehnt.
friend-offered =
    Du hast { $offer ->
        [draw] Remis
       *[rematch] Revanche
    } angeboten.
friend-invite = Lade deinen Mitspieler ein
friend-invite-how = Wer zuerst über diesen Link beitritt, spielt gegen dich.
friend-invited = Du bist eingeladen
friend-someone = Jemand
friend-offers-side = { $name } bietet dir { side } an.
friend-to-move = { $name } ist am Zug
friend-watching = Du schaust zu.

## Analyse

analysis-waiting = Wird nachgeschlagen
analysis-mend = Spiele den richtigen Zug auf dem Brett, hier oder früher.
analysis-edit = Den Text bearbeiten
analysis-side-line = Nebenvariante
analysis-read-on = Die Mitschrift ab diesem Zug weiterlesen
analysis-promote = Zur Partie machen
analysis-prune = Löschen
analysis-confirm-prune = Diese Nebenvariante löschen?
analysis-return = Zurück zur Partie
analysis-every-move = Alle Züge
analysis-best-first = Der beste zuerst
analysis-legend = Alle halten remis. Risiko und Druck schätzen, wie wahrscheinlich du und dein Gegner das Remis binnen drei Zügen vergebt.
analysis-safe = sicher
analysis-testing = fordernd
analysis-dangerous = gefährlich
analysis-best-line = Beste Variante
analysis-no-moves = Ziehe auf dem Brett, füge eine Mitschrift ein, oder baue eine Stellung auf.
analysis-tools = Werkzeuge
analysis-paste = Partie einfügen
analysis-set-up = Aufbauen
analysis-play-on = Ab hier spielen
analysis-metric = Bis zum nächsten Schlagen zählen
analysis-clear = Leeren
analysis-kept = Gemerkte Partien
analysis-failed = Keine Analyse
analysis-moves-kept = Deine Züge bleiben erhalten.
analysis-no-values = Keine Werte
analysis-unknown-rule = Diese Partie hat eine Regel, die merels nicht kennt ({ $rule }).
analysis-clock = Ohne Schlagen: { $clock } von { $limit } Halbzügen.
analysis-unknown = Wert { $value }
analysis-spoiled = Ohne die Remisregeln gewinnt { side } in { plies-dative }.
analysis-drawn = Keine Seite kann den Gewinn erzwingen.
analysis-next-capture = Das nächste Schlagen, Setzen oder Einsperren kommt in { plies-dative }.
analysis-exact = Exakt
analysis-uncertain = Nicht sicher
analysis-no-tables = Keine Tabellen
analysis-damaged-link = der Link ist beschädigt, daher ist dies ein neues Brett: { $fault }
analysis-damaged-line = die Nebenvariante des Links ist ungelesen ab { $fault }
analysis-cut-short = die Partie bricht ab: Sie ist ungelesen ab { $fault }
analysis-mend-text = Verbessere den Text. Er ist ungelesen ab { $fault }.
analysis-read-further = Mit { $move } hat die Mitschrift { plies }.
analysis-broke-off = Hier brach die Mitschrift ab. Sie nannte { $result }.
analysis-ended = Hier endete die Partie: { $result }.
review-chart = Der Wert der Partie nach jedem Halbzug: oben gewinnt Weiß, unten Schwarz
review-best = am besten war { $move }
review-mistake =
    { side } { mistake }.{ $named ->
        [yes] { " " }{ $idea }.
       *[no] { "" }
    }
review-tally =
    { $count ->
        [0] Keine
       *[other] { $count }
    } Fehler · exakt
review-gaps = { $unknown } von { plies-dative } unbekannt
paste-forms = PGN, ein Export aus PlayOK, eine FEN oder einfach die Züge
paste-file = Oder öffne eine Datei
paste-own-rules = Die Regeln selbst wählen
paste-games = Die Partien der Mitschrift
paste-kept = Partien, die sich dieser Browser gemerkt hat
paste-open = Öffnen
setup-title = Eine Stellung aufbauen
setup-board = Brett zum Aufbauen
setup-how = Wähle ein Feld für einen weißen Stein, noch einmal für einen schwarzen, und noch einmal zum Leeren.
setup-turn = Am Zug
setup-white-hand = Hand Weiß
setup-black-hand = Hand Schwarz
setup-clock = Zugzähler
setup-clock-meaning = Halbzüge seit dem letzten Schlagen oder Setzen
setup-text = Als Text
setup-start = Der Anfang
setup-empty = Brett und Hände leeren
why-lines = Die Variante auf dem Brett
why-earlier = Früher in der Variante
why-later = Später in der Variante
why-turning = Wendepunkt
why-look = Der Wendepunkt: Achte auf { $points }.
why-after = Nach { $move }

## Train

train-tabs = Training
tab-lessons = Lektionen
tab-puzzles = Aufgaben
tab-daily = Täglich
tab-endings = Endspiele
tab-mistakes = Fehler
tab-openings = Eröffnungen
tab-games = Partien
tab-class = Unterricht
train-six = Mit sechs Steinen üben
train-add-mistakes = Fehler aus einer Partiedatei hinzufügen
train-retry = Nochmal
train-next = Weiter
train-analyse = Diese Stellung analysieren
train-method = So geht es
train-lessons = Alle Lektionen
train-lessons-passed = { train-lessons }: { $passed } von { $all } bestanden
train-passed = bestanden
train-solved-count =
    { $count ->
        [0] keine
       *[other] { $count }
    } gelöst
train-progress = Dein Fortschritt
train-afresh = Beiseitelegen und neu anfangen
train-choose = Wähle, was du übst
wish-theme = Motiv
wish-any = Beliebig
wish-difficulty = Schwierigkeit
wish-by-rating = Nach Wertung
wish-phase = Partiephase
wish-men = Deine Steine gegen seine
wish-goal = Ziel
wish-win = Gewinnen
wish-draw = Remis halten
wish-colour = Deine Farbe
wish-no-goal =
    Der Trainer findet kein { $ending } zum { $goal ->
        [win] Gewinnen
        [draw] Remishalten
       *[both] Gewinnen oder Remishalten
    }.
train-status =
    { $status ->
        [right] Richtig
        [solved] Gelöst
        [slip] Nicht dieser Zug
       *[astray] Nicht der gesuchte Zug
    }
train-nothing = Hier gibt es nichts zu üben
train-paused = Das Training ist unterbrochen
train-done-today = Für heute erledigt
train-more-hint = „Tipp“ verrät dir mehr.
train-only-mistake = Das ist der einzige fällige Fehler.
train-unsearched = deine Partien ließen sich nicht nach Fehlern durchsuchen, denn { $cause }
train-gaps = für heute fand sich kein Fehler zum Wiederholen, aber für { $count } deiner Partien reichen die Tabellen nicht, und dort könnten welche stecken
train-daily-news =
    Die Aufgabe des Tages { $streak ->
        [0] hatte ihren einen Versuch
        [one] ist gelöst, und deine Serie steht bei 1 Tag
       *[other] ist gelöst, und deine Serie steht bei { $streak } Tagen
    }. Die nächste kommt um Mitternacht.
train-hint-cost =
    Ein Tipp zählt als Fehlversuch{ $streak ->
        [0] , und der heutige Tag zählt dann für keine Serie
        [one] { " " }und beendet deine Serie von 1 Tag
       *[other] { " " }und beendet deine Serie von { $streak } Tagen
    }. Trotzdem zeigen?
train-link-rules = Die Regeln des Links werden übergangen ({ $cause }).
standing-rating = Wertung
standing-streak = Tage in Folge
standing-due = Fällige Fehler
progress-unreadable = der Fortschritt in diesem Browser ist unlesbar: { $cause }
progress-replace = Deine Wertung von { $own } und deine Zähler durch die der Datei ersetzen, deren Wertung { $theirs } ist? Die Partien, Analysen und Fehler beider behältst du in jedem Fall.
import-unread = diese Datei enthält weder Fortschritt noch Partien; nimm eine, die der Export geschrieben hat
import-done =
    Importiert: { $progress ->
        [taken] der Fortschritt,{ " " }
        [declined] die Fehler,{ " " }
       *[absent] { "" }
    }{ $games } neue { $games ->
        [one] Partie
       *[other] Partien
    } und { $studies } neue { $studies ->
        [one] Analyse
       *[other] Analysen
    }.
import-left-out = Als unlesbar ausgelassen: { $items }.
import-item =
    { $kind ->
        [result] Ergebnis
        [game] Partie
        [match] laufende Partie
        [unfinished] unbeendete Partie
       *[study] Analyse
    } { $number }
import-progress = der Fortschritt ({ $cause })
import-unsaved = Der Browser hat nicht alles gespeichert, also behalte die Datei.

## Openings

book-brief = Ein sicherer, fordernder Zug für dich, und jede eigenständige Antwort.
book-opening = Das Buch wird geöffnet
book-drill = Buch für { side } üben
book-drill-lines = Varianten üben ({ $count } fällig)
book-lines = Deine Varianten
book-add = Diese hinzufügen
book-no-lines = Spiele auf dem Brett eine Variante deiner Wahl, und füge sie hinzu. Oder importiere eine PGN.
book-choose = Wähle deine Farbe und die Regeln
book-open = Das Buch öffnen
book-after = Nach { $line }.
book-start = Der Anfang.
book-plays = Das Buch spielt { $move }
book-over = Die Partie ist zu Ende
book-your-moves = Deine Züge
book-their-moves = Die Züge von { side }
book-remove = Entfernen
book-remove-named = { $line } entfernen
book-added =
    { $count ->
        [0] Keine neuen Varianten
        [one] 1 neue Variante
       *[other] { $count } neue Varianten
    }.
book-unread = die Mitschrift ist ungelesen ab { $fault }

## A player's games

games-here = In diesem Browser gespielt
games-none = Hier bleibt jede Partie, die du gegen den Computer oder gegen Freunde zu Ende spielst.
games-sum-up = Meine Partien zusammenfassen
games-file = Aus einer Datei
games-forms = PGN, ein Export aus PlayOK oder eine andere Mitschrift
games-whose = Wessen Partien
games-summary = Zusammenfassung
games-count =
    { $name }: { $done ->
        [yes] { $all } { $all ->
                [one] Partie
               *[other] Partien
            }
       *[no] { $count } von { $all } Partien
    }
games-cut-short = Partie { $number } bricht ab: { $fault }.
games-all-cut-short = Insgesamt brechen { $count } Partien ab.
games-train = Diese Fehler üben
chart-results = Ergebnisse
chart-accuracy = Züge, die Remis oder Gewinn hielten
chart-kinds = Arten von Fehlern
chart-losses = Wie die Partien verloren gingen
chart-repeats = Stellungen, die mehr als einmal schiefgingen
chart-won = Gewonnen
chart-drawn = Remis
chart-lost = Verloren
chart-blockade = Eingesperrt
chart-two-men = Nur noch zwei Steine
chart-given-up = Aufgegeben oder auf Zeit
chart-last-mistake =
    Letzter Fehler: { $phase ->
        [placing] Setzen
        [sliding] Ziehen
       *[ending] Endspiel
    }
chart-share = { $percent } % von { $moves }
chart-better = { $played }? Besser war { $better }.
chart-times = { $count }-mal
chart-gaps = Für { $count } der Züge reichen die Tabellen nicht.

## The classroom

class-sheet = Ein Arbeitsblatt und Hausaufgaben
class-intro = Wähle einige Aufgaben. Du bekommst ein Blatt zum Ausdrucken und einen Link, der dieselben Aufgaben am Brett öffnet.
class-count = Wie viele
class-make = Blatt erstellen
class-print = Drucken
class-link = Der Link für die Hausaufgabe
class-try = Ausprobieren
class-fewer =
    merels hat nur { $count } { $count ->
        [one] Aufgabe
       *[other] Aufgaben
    } dieser Art.
class-file = Aufgaben aus einer Datei
class-forms = Ein Aufgabenpaket von Sanmill oder die Ausgabe von `merels puzzles --json`
class-proved = Jede wird an den Tabellen geprüft, bevor du sie bekommst.
class-train =
    { $count } { $count ->
        [one] Aufgabe
       *[other] Aufgaben
    } üben
class-all-left-out = Insgesamt werden { $count } Aufgaben ausgelassen.
class-resume = Mit deiner letzten Serie weitermachen, bei { $number } von { $count }
set-place = Nummer { $number } von { $count }
set-done = Das war die letzte. Du hast { $solved } von { $count } im ersten Versuch gelöst.

## Learn

learn-place = Setzen
learn-place-how = Weiß beginnt. Ihr setzt abwechselnd einen Stein auf ein freies Feld, bis alle gesetzt sind.
learn-slide = Ziehen
learn-slide-how = Dann ziehst du einen Stein entlang einer Linie aufs nächste Feld. Wer nur noch drei Steine hat, darf springen, wenn die Regeln es erlauben.
learn-mills = Mühlen schließen
learn-mills-how = Drei in einer Linie sind eine Mühle, und die schlägt einen gegnerischen Stein. Steine in einer Mühle sind sicher, solange ihre Seite noch andere hat.
learn-win-how = Lass dem Gegner nur zwei Steine, oder keinen Zug mehr.
learn-draws = Ein *Halbzug* ist der Zug eines Spielers. Die Partie ist remis, wenn eine Stellung zum dritten Mal vorkommt, nach 100 Halbzügen ohne Schlagen oder Setzen, oder wenn das Brett für zwölf Steine voll ist.
learn-variants = In der *Lasker-Mühle* hat jede Seite zehn Steine und darf jederzeit ziehen, statt zu setzen. Bei einer *Vorgabe* beginnt eine Seite mit weniger Steinen. Beides steht bei einer neuen Partie unter „Weitere Regeln“.
learn-controls = Ziehe durch Klicken, Tippen oder Schieben. Mit der Tastatur gehst du per Tab zum Brett und nimmst dann die Pfeile und `Enter`, oder du tippst den Namen eines Felds, etwa `d2`. `Esc` verwirft einen halben Zug.
learn-notation = Die Züge lesen
learn-notation-place = Setzt einen Stein auf d2. Der Buchstabe nennt die Spalte von links, die Zahl die Reihe von unten.
learn-notation-slide = Zieht oder springt mit dem Stein von d2 nach d3.
learn-notation-capture = Tut das, schließt eine Mühle und schlägt den Stein auf a1.
learn-notation-mistake = Nach einem Zug: Er ändert das Ergebnis. Zwei Zeichen heißen, dass er aus einem Gewinn einen Verlust macht.
learn-signs = `G13` `=` `V8`
learn-notation-value = Bei bestem Spiel gewinnt der Zug in 13 Halbzügen, hält remis oder verliert in 8.
learn-notation-ending = Ein Endspiel mit sechs Steinen gegen vier.
learn-strategy = So gewinnst du
learn-strategy-intro = Fünf Ideen, jede in einer Stellung, in der sie die Partie entscheidet. Jeder Wert ist exakt.
learn-ideas = Die Motive, die der Trainer nennt
learn-puzzles-on = Aufgaben: { $theme }
learn-open = Auf dem Brett öffnen
about-open-mill = Zwei Steine in einer Linie schlagen im nächsten Zug, wenn ein dritter die Lücke erreicht. Suche danach vor allem anderen.
about-two-threats = Ein Zug droht Mühlen auf zwei Feldern. Ein Stein kann nicht beide blockieren.
about-unstoppable-mill = Sobald gezogen wird, gewinnt eine Drohung einen Stein, wenn kein Gegner neben der Lücke steht. Dasselbe gilt für eine geöffnete Mühle, in die niemand hineinkommt.
about-running-mill = Ein Stein zieht aus einer Mühle in eine andere und schlägt in jedem Zug.
about-penned-in = Steine ohne freies Nachbarfeld greifen weder an noch verteidigen sie, und wer nicht ziehen kann, hat verloren.
about-zugzwang = Aussetzen gibt es nicht. Wenn jeder Zug etwas preisgibt, verliert man, weil man am Zug ist.
about-wrong-man = Schlage den Stein, der am meisten droht oder blockiert. Jeder andere kann den Gegner befreien.
about-flying-too-soon = Drei Steine springen überallhin, vier nicht. Öffne zwei Mühlen, bevor du den vierten Stein schlägst.
about-missed-mill = Manche Mühlen können warten. Andere werden blockiert oder zerstört, wenn du sie nicht sofort schließt.
about-which-mill = Wenn zwei Mühlen drohen, wählst immer noch du. Verhindere die, die eine neue Drohung brächte.
about-early-mill = Die erste Mühle kostet oft die Partie. Sie bindet drei Steine an eine Linie, während der Gegner sich ausbreitet.
about-crossings = Ein Stein auf b4, d2, d6 oder f4 kann in vier Richtungen ziehen, einer in der Ecke nur in zwei.
about-room = Zähle die Züge, die jede Seite machen kann. Wem sie ausgehen, der muss nachgeben.
guide-title-crossings = Besetze die Kreuzungen
guide-text-crossings = Ein Stein in der Ecke hat zwei Auswege. Wo Linien sich treffen, hat er drei oder vier und versperrt ebenso viele. Hier hält nur die Kreuzung d3 die Partie. Jede Ecke verliert.
guide-title-mobility = Beweglichkeit vor frühen Mühlen
guide-text-mobility = Eine frühe Mühle schlägt einen Stein, ballt aber drei eigene zusammen. Weiß kann auf b4 eine schließen, und welchen Stein es auch schlägt, die Partie ist nur remis. Sich nach c2 auszubreiten gewinnt: Das droht eine zweite Mühle auf d2, und Schwarz kann nicht beide blockieren.
guide-title-swing = Die Zwickmühle
guide-text-swing = Das Stärkste im Spiel ist ein Stein, der eine Mühle schließt, indem er eine andere öffnet. Der Stein auf c5 zieht nach c4 und zurück und schlägt in jedem Zug. Wer c4 mit einem anderen Stein füllt, zerstört die Zwickmühle und verliert.
guide-title-pen = Sperre sie ein
guide-text-pen = Wer nicht ziehen kann, hat verloren, egal mit wie vielen Steinen. Steine in den Ecken lassen sich am leichtesten einsperren. Nach d6-d7 hat Schwarz nur g4-g1, und f4-g4 schließt die letzte Tür. Weiß gewinnt ohne Mühle.
guide-title-flying = Das Endspiel mit Springen
guide-text-flying = Drei Steine springen, also wird eine einzelne Drohung immer blockiert. Suche das Feld, auf dem sich zwei deiner Linien kreuzen. Von d2 aus droht Weiß f2 und d3, und Schwarz kann nur eines verhindern. Eine einfache Drohung wie d7-d3 verliert.

## The static site

site-offline = Offline
site-downloads = Downloads
site-not-now = Jetzt nicht
site-fetch = Herunterladen
site-later = Später
site-reload = Neu laden
site-consent = Dieser Server sendet Tabellen nur als ganze Dateien. Exaktes Spiel braucht jetzt { $now } MB und insgesamt höchstens { $all } MB.
site-fetching = Tabellen werden geladen
site-so-far = bisher { $size } MB
site-not-kept =
    { $trouble ->
        [full] Der Speicher dieses Browsers ist voll, daher werden die Tabellen
       *[refused] Dieser Browser lässt die Seite keine Tabellen behalten, daher werden sie
    } beim nächsten Besuch neu geladen.
site-new-version = Eine neue Version ist bereit. Deine Partien bleiben erhalten.
site-new-version-unsaved = Eine neue Version ist bereit. Beim Neuladen geht deine letzte Arbeit verloren, also sichere sie zuerst in eine Datei.
site-damaged-part = { $path } kam beschädigt an, oder dieser Browser ist zu alt dafür
site-unreachable = die Seite ist nicht erreichbar
site-host-status = der Server antwortete für { $path } mit { $status }
site-changed = { $path } ist auf dem Server beschädigt oder stammt aus einer anderen Version
site-no-tables = diese Seite hat die Tabellen dafür nicht
site-cut-off =
    { $online ->
        [yes] die Verbindung ist abgebrochen
       *[no] du bist offline
    }, und die Tabellen dafür sind nicht auf diesem Gerät
site-declined = du wolltest die Tabellen dafür nicht laden. Über Offline, oben auf der Seite, geht das weiterhin
site-disk-full = der Browser kann { $path } nicht speichern; vielleicht ist sein Speicher voll
site-engine-stopped = die Engine wurde beendet ({ $cause })
site-engine-unloaded = sie ließ sich nicht laden
offline-title = Offline spielen
offline-intro = Alles hier läuft auf deinem Gerät. Eine Partie lädt die wenigen Stücke der Tabellen, die sie braucht. Ist alles gespeichert, brauchen Meister und die Analyse keine Verbindung.
offline-install = Als App installieren
offline-by-menu = Um sie als App zu installieren, wähle im Menü deines Browsers „Installieren“ oder „Zum Startbildschirm hinzufügen“.
offline-install-first = Wenn du sie als App willst, installiere sie zuerst: Wähle „Teilen“, dann „Zum Home-Bildschirm“. Die App hat ihren eigenen Speicher und bekommt weder die Tabellen noch die Partien von hier.
offline-progress = Tabellen auf diesem Gerät
offline-keep = Alles für offline speichern
offline-stop = Anhalten
offline-remove = Tabellen entfernen
offline-removed = Die Tabellen sind entfernt.
offline-done = Alles ist gespeichert. Die Seite funktioniert jetzt ohne Verbindung.
offline-not-lasting = Dieser Browser kann es bei Platzmangel trotzdem löschen, und Safari tut das nach sieben Tagen ohne Besuch.
offline-trouble =
    { $trouble ->
        [full] der Speicher dieses Browsers ist voll. Schaffe Platz auf diesem Gerät, und versuche es noch einmal
       *[refused] dieser Browser lässt die Seite nichts speichern. Die Ursache kann ein privates Fenster oder eine Seite ohne HTTPS sein
    }
offline-broke-off = die Verbindung ist abgebrochen. Was angekommen ist, bleibt gespeichert
offline-no-page = die Tabellen sind gespeichert, die Seite selbst aber nicht
offline-outdated = Einige Tabellen sind in dieser Version neu. Deine gespeicherten funktionieren weiter, und Offline lädt die neuen.
offline-all = Alle { $all } MB an Tabellen sind auf diesem Gerät.
offline-some =
    Von den { $all } MB für offline { $any ->
        [yes] sind { $kept } MB
       *[no] ist nichts
    } auf diesem Gerät.
offline-pieces = Es enthält { $size } MB an Stücken, die deine Partien gebraucht haben.
offline-earlier = Die einer früheren Version dienen, bis die übrigen da sind.

## The terminal's board. Its dialogs hold 63 characters a line, and the players' lines 31.

terminal-too-small = Das Brett braucht { $columns } Spalten und { $rows } Zeilen. q beendet.
terminal-key =
    { $use ->
        [hint] Tipp
        [play] ziehen
        [undo] zurück
        [values] Werte
        [review] prüfen
        [resign] Aufg.
        [new] neu
        [save] sichern
        [open] öffnen
        [help] Hilfe
        [start] Start
        [back] zurück
        [confirm] bestätigen
        [cancel] abbrechen
        [on] weiter
        [mistake] nächster Fehler
        [show-why] warum
        [close] schließen
        [turning] Wendepunkt
        [other] andere Variante
        [next] nächste
        [more] anderes Training
        [restart] von vorn
        [retry] noch einmal
        [why] warum
        [again] noch einmal
       *[quit] Ende
    }
terminal-new-game = merels: neue Partie
terminal-rules =
    { $lasker ->
        [yes] In jedem Zug setzt du einen Stein oder ziehst einen.
       *[no] Erst setzt ihr abwechselnd, dann zieht ihr entlang der Linien.
    }
    Drei in einer Linie sind eine Mühle und schlagen einen Stein.
    { $mills ->
        [always] Jeder Stein darf geschlagen werden.
        [never] Ein Stein in einer Mühle wird nie geschlagen.
       *[last-resort] Aus Mühlen wird nur geschlagen, wenn alle in Mühlen stehen.
    }
    Mit zwei Steinen oder ohne Zug verlierst du.{ $flying ->
        [yes] { " " }Drei springen.
       *[no] { "" }
    }
terminal-keys =
    Klicke deinen Zug; oder nimm Pfeile oder Tab, dann Enter; oder
    tippe d2, d2-d3 oder d2-d3xa1, dann Enter. Esc verwirft ihn.
    Mausrad, Bild auf und Bild ab blättern in den Listen.
terminal-marks =
    <W> gewählt   * mögliches Ziel   xBx schlagbar   # verboten
    (W) letzter Zug   (x) geschlagen   { $hint } Tipp: p spielt ihn
    Mit Werten:  + gewinnt   = remis   - verliert   ? nicht sicher
terminal-variant = Gespielt wird: { $rules }.
terminal-list =
    { $values ->
        [yes] Werte
       *[no] Züge
    } { $more ->
        [yes] (Bild ab: mehr){ " " }
       *[no] { "" }
    }
terminal-you = du
terminal-stand-in = Schwer, statt Meister
terminal-men = Hand { $hand }, Brett { $men }, verloren { $lost }
terminal-last-move = Letzter Zug: { $move }
terminal-repeated = Wiederholt: dreimal ist remis
terminal-draw-clock = Ohne Schlag: { $clock } von { $limit } Halbzügen
terminal-looking-up = Wird nachgeschlagen ...
terminal-save-as = Sichern als:
terminal-open = Öffnen:
terminal-choose = Wähle mit den Pfeiltasten oder der Maus.
terminal-won = { side } gewinnt { $score }: { $ending }.
terminal-drawn = Remis: { $ending }.
terminal-thinks = { side } denkt nach ...
terminal-take-another = { side } schlägt noch einen Stein: Wähle einen mit x.
terminal-take-each = { side } schlägt für jede Mühle einen Stein: Wähle einen mit x.
terminal-take = { side } hat eine Mühle: Schlage einen Stein mit x.
terminal-move-man = { side } zieht { $point }: Wähle ein markiertes Feld.
terminal-move-banned = { side } zieht, aber nicht sofort mit { $move } zurück.
terminal-place-or-move = { side } setzt oder zieht einen Stein.
terminal-place = { side } setzt einen Stein.
terminal-fly = { side } springt auf ein beliebiges freies Feld.
terminal-move = { side } zieht einen Stein.
terminal-not-kept = Diese Partie wird nicht fürs Training aufbewahrt: { $cause }.
terminal-review-later = Eine Partie lässt sich auswerten, wenn sie zu Ende ist.
terminal-hint = Tipp: { $move } ({ $source }). p spielt ihn.
terminal-hint-source =
    { level-title }{ $tables ->
        [missing] , ohne Tabellen
        [damaged] , da eine Tabelle beschädigt ist
       *[sound] { "" }
    }: { $score }
terminal-seeking-hint = Ein Tipp wird gesucht ...
terminal-over = Die Partie ist zu Ende. w wertet sie aus, n beginnt eine neue, und u nimmt einen Zug zurück.
terminal-computers-turn = Der Computer ist am Zug.
terminal-place-instead = Wähle das Feld noch einmal, um dort einen Stein zu setzen.
terminal-no-undo = Es gibt nichts zurückzunehmen.
terminal-resigned = u spielt doch weiter, w wertet die Partie aus, und n beginnt eine neue.
terminal-ask-help = ? zeigt die Tasten und die Regeln.
terminal-file-keys = Enter bestätigt, Strg-U löscht den Namen, Esc bricht ab.
terminal-saved = Gesichert. Öffne sie wieder mit o oder mit `merels play --from { $file }`.
terminal-file-exists = Diese Datei gibt es schon. Noch einmal Enter ersetzt sie; oder ändere den Namen.
terminal-file-unnamed = Nenne eine Datei für die Partie.
terminal-not-saved = { $file } lässt sich nicht schreiben: { $cause }.
terminal-no-table = Keine Tabelle enthält diese Stellung. Erzeuge die Tabellen mit `{ $command }`.
terminal-hard-stands-in = Schwer spielt anstelle von Meister.
terminal-master-back = Die Tabellen reichen wieder, also übernimmt Meister.

## The terminal's menu. A label holds 12 characters.

terminal-label =
    { $question ->
        [game] Spiel
        [white] Steine Weiß
        [black] Steine Schw.
        [flying] Springen
        [level] Stufe
       *[seat] Du spielst
    }
terminal-game =
    { $name ->
        [six] sechs
        [twelve] zwölf
        [lasker] Lasker
        [morabaraba] Morabaraba
        [five] fünf
        [ten] zehn
        [eleven] elf
        [old-german] altdeutsch
        [sanmill-twelve] Sanmill-zwölf
        [sanmill-morabaraba] Sanmill-Morabaraba
        [sanmill-lasker] Sanmill-Lasker
        [nine] neun
       *[other] { $name }
    }
terminal-switch =
    { $on ->
        [yes] an
       *[no] aus
    }
terminal-both-sides = beide Seiten
terminal-start = Start
terminal-about-game = { $title }: { $difference }.
terminal-about-unnamed = Diese Regeln haben keinen Namen.
terminal-about-men = Für eine Vorgabe bekommt der Stärkere weniger Steine.
terminal-about-flying = Deine letzten drei Steine dürfen auf jedes freie Feld springen.
terminal-about-seat = Weiß beginnt. Beide Seiten: zu zweit an einem Bildschirm.
terminal-rating = Deine Wertung ist { $rating }. Versuche als Nächstes: { level-title }.
terminal-difference-nine = das übliche Spiel
terminal-difference-six = sechs Steine, ohne Springen
terminal-difference-twelve = zwölf Steine, mit Diagonalen
terminal-difference-lasker = zehn Steine, setzen oder ziehen
terminal-difference-morabaraba = zwölf, ein Verbot, früheres Remis
terminal-difference-five = fünf Steine, ohne Springen
terminal-difference-ten = zehn Steine
terminal-difference-eleven = elf Steine, mit Diagonalen
terminal-difference-old-german = Steine in Mühlen sind immer sicher
terminal-difference-sanmill-twelve = zwölf; ein volles Brett verliert
terminal-difference-sanmill-morabaraba = Morabaraba, noch früheres Remis
terminal-difference-sanmill-lasker = Springen erst nach dem Setzen

## The terminal's review and trainer

terminal-reviewing = Die Partie wird ausgewertet ...
terminal-best-play = Bei bestem Spiel: { $value }.
terminal-mistakes = { side }: { $count } Fehler.
terminal-unvalued = Einige Halbzüge sind nicht bewertet.
terminal-ply =
    Halbzug { $ply } von { $plies }{ $ply ->
        [0] { "" }
       *[other] : { side } spielte { $move }
    }
terminal-turning-point = Der Wendepunkt: siehe !o!.
terminal-standing =
    Wertung { $rating }
    Aufgaben { $puzzles }
    Tage in Folge { $streak }
    Endspiele { $endings }
    Eröffnungen { $openings }
    Fällige Fehler { $mistakes }
    Fällige Varianten { $lines }
terminal-solved = Gelöst.
terminal-thinking = Denke nach ...
terminal-wrong = Nicht dieser Zug.
terminal-courses = Training: { $courses }
terminal-six-men = Sechs Steine brauchen keine Tabellen: `merels train --men 6`.
terminal-progress-unsaved = Dein Fortschritt ist nicht gesichert: { $cause }.

## What `analyze` prints

terminal-side-men =
    { side }: { $men } auf dem Brett{ $hand ->
        [0] { "" }
       *[other] , { $hand } in der Hand
    }
terminal-clock = Ohne Schlagen: { $clock } von { $limit } Halbzügen
terminal-value = { to-move-value }.
terminal-over-won = Die Partie ist zu Ende: { side } hat gewonnen ({ $ending }).
terminal-over-drawn = Die Partie ist zu Ende: remis ({ $ending }).
terminal-without-draw-rules = Ohne die Remisregeln: { outcome } in { plies-dative }.
terminal-legend = Risiko und Druck schätzen, wie wahrscheinlich der Ziehende und sein Gegner das Remis binnen drei Zügen vergeben.
terminal-best-line = Beste Variante: { $moves }
terminal-legal-moves = Erlaubte Züge: { $moves }
terminal-unknown-moves = Züge mit unbekanntem Wert: { $moves }
terminal-also = auch { $moves }
terminal-turning-board = Der Wendepunkt, nach { $line }; achte auf { $points }:
terminal-why-line =
    { $loses ->
        [yes] Widerlegung
       *[no] Variante
    }: { $line }

## What `review` prints

terminal-game-heading = Partie { $number }: { $white } gegen { $black }
terminal-named-side = { $name } ({ side })
terminal-not-read = Nicht gelesen: { $fault }
terminal-not-read-from = Nicht gelesen ab { $fault }
terminal-start-position = Anfang: { $position }  ({ $value })
terminal-end-position = Ende: { $position }
terminal-column =
    { $column ->
        [ply] Nr.
        [side] Seite
        [move] Zug
       *[value] Wert danach
    }
terminal-mistake = { mistake }; besser war { $best } ({ $value })
terminal-line = Variante: { $line }
terminal-why = Warum: { $text }
terminal-result = Ergebnis: { $score }, { $ending }
terminal-no-result =
    Ergebnis: *, die Partie ist nicht zu Ende{ $why ->
        [cut] , wo das Lesen abbricht
        [claimed] ; die Mitschrift nennt { $claimed }
       *[open] { "" }
    }
terminal-side-unvalued = { $name }: { plies }, keiner bewertet
terminal-side-summary =
    { $name }: { plies }{ $unknown ->
        [0] { "" }
       *[other] { " " }({ $unknown } nicht bewertet)
    }, { $count ->
        [0] kein Fehler
        [one] 1 Fehler, im Halbzug { $at }
       *[other] { $count } Fehler, in den Halbzügen { $at }
    }{ $judged ->
        [yes] ; { $accuracy }
       *[no] { "" }
    }
terminal-retry = Versuche den letzten Fehler noch einmal mit `{ $command }`.
terminal-chart-draw = Remis
terminal-results =
    { $name }: { $games } { $games ->
        [one] Partie
       *[other] Partien
    }; { $won } gewonnen, { $drawn } remis, { $lost } verloren{ $unfinished ->
        [0] { "" }
       *[other] , { $unfinished } unbeendet
    }.
terminal-losses = Niederlagen: { $blockades } eingesperrt, { $captures } mit zwei Steinen, { $others } aufgegeben oder auf Zeit.
terminal-phase =
    { $phase ->
        [placing] Setzen
        [sliding] Ziehen
       *[ending] Endspiel
    }
terminal-phase-count = { terminal-phase } { $count }
terminal-last-mistakes = Ihr letzter Fehler, nach Phase: { $phases }.
terminal-mistake-count = { $count } Fehler
terminal-others = Andere
terminal-repeats =
    { $count } { $count ->
        [one] Stellung ging
       *[other] Stellungen gingen
    } mehr als einmal schief, Spiegelungen eingerechnet
terminal-repeat = { $played }? besser { $better }

## What `puzzles`, `book` and `train` print

terminal-puzzle =
    { $number }. { task }.{ $placing ->
        [yes] { " " }{ in-hand }.
       *[no] { "" }
    } Schwierigkeit { $difficulty }.
terminal-seed = --seed { $seed } liefert diese Aufgaben wieder
terminal-from-stock = die Tabellen fehlen, also stammen diese aus den mitgelieferten Aufgaben
terminal-homework = dieselben Aufgaben als Hausaufgabe: { $link }
terminal-proved =
    { $count } von { $all } { $all ->
        [one] Aufgabe
       *[other] Aufgaben
    } bewiesen
terminal-book =
    Das Buch für { side }, { $rules }.
    Jede Zeile nennt einen Zug von { other } und deine Antwort; nach einem ? die Widerlegung.
terminal-begin-with = Beginne mit { $move }.
terminal-transposes = Zugumstellung
terminal-seeking-mistakes =
    suche Fehler in { $count } { $count ->
        [one] Partie
       *[other] Partien
    }
terminal-found-mistakes = { terminal-mistake-count } zum Wiederholen, davon { $new } neu
terminal-lines-removed =
    { $count } { $count ->
        [one] Variante
       *[other] Varianten
    } entfernt
terminal-lines-added =
    { $count } { $count ->
        [one] Variante
       *[other] Varianten
    } hinzugefügt
terminal-some-unknown = einige Werte sind unbekannt: { $cause }
