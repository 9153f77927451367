### A merels magyarul. A fordítást nyelvi modell készítette; a javításokat szívesen fogadjuk.
### Model-made. docs/languages.md says how to correct it, and en.ftl explains the variables.

## The language

language-name = Magyar
language-tag = hu

## The game's own words

side =
    { $side ->
        [white] Világos
       *[black] Sötét
    }
other =
    { $side ->
        [white] Sötét
       *[black] Világos
    }
side-nak =
    { $side ->
        [white] Világosnak
       *[black] Sötétnek
    }
other-nak =
    { $side ->
        [white] Sötétnek
       *[black] Világosnak
    }
white = Világos
black = Sötét
draw = Döntetlen
to-move = { side } lép
side-wins = { side } nyer
in-hand = Kézben: Világos { $white }, Sötét { $black }
plies = { $plies } féllépés
list-and = { $first } és { $last }
list-or = { $first } vagy { $last }
list-comma = { $first }, { $last }
phase-placing = Lerakás
phase-sliding = Tologatás
phase-ending = Végjáték

## Values

draw-rule =
    { $how ->
        [clock] { $limit } féllépéses szabály
        [clocks] { $limit } vagy { $endgame } féllépéses szabály
       *[repetition] állásismétlés
    }
how =
    { $how ->
        [exact] { " " }{ $plies } féllépésben
        [least] { " " }legalább { $plies } féllépésben
        [capture] , { $plies } féllépés a következő ütésig vagy lerakásig
        [plain] { "" }
       *[rule] { " " }({ draw-rule })
    }
outcome =
    { $outcome ->
        [win] nyerés
        [loss] vesztés
       *[draw] döntetlen
    }
value = { outcome }{ how }
value-unproved = ismeretlen ({ outcome } vagy döntetlen)
value-unknown = ismeretlen
value-winner = { side } nyer{ how }
value-has-won = { side } nyert
value-seen = számítása szerint { value }
value-estimate = becslés: { $sign }{ $whole },{ $tenths } korong
to-move-value = { side } lép: { $value }
grade-kind =
    { $kind ->
        [safe] biztos
        [testing] próbára tevő
       *[dangerous] veszélyes
    }
grade = { grade-kind }: kockázat { $risk }%, nyomás { $pressure }%
mistake =
    { $had ->
        [win] nyert
       *[draw] döntetlen
    } állást ront { $left ->
        [draw] döntetlenre
       *[loss] vesztettre
    }

## How a game ends. $side has lost.

ending-two-men = { side-nak } csak két korongja maradt
ending-blockade = { side } nem tud lépni
ending-repetition = háromszor állt elő ugyanaz az állás
ending-clock =
    { $limit } féllépés{ $endgame ->
        [0] { "" }
       *[other] { " " }(három korongnál { $endgame })
    } telt el ütés és lerakás nélkül
ending-full-board = a tábla megtelt
ending-resignation = { side } feladta
ending-agreement = a játékosok döntetlenben egyeztek meg
ending-time = { side } túllépte az időt

## The rules

rules-white-men =
    { $men ->
        [3] három
        [4] négy
        [5] öt
        [6] hat
        [7] hét
        [8] nyolc
        [9] kilenc
        [10] tíz
        [11] tizenegy
       *[12] tizenkét
    } korong
rules-black-men =
    { $black ->
        [3] három
        [4] négy
        [5] öt
        [6] hat
        [7] hét
        [8] nyolc
        [9] kilenc
        [10] tíz
        [11] tizenegy
       *[12] tizenkettő
    }
rules-men =
    { rules-white-men }{ $equal ->
        [yes] { "" }
       *[no] { " " }{ rules-black-men } ellen
    }
rules-name =
    { rules-men }, { $flying ->
        [yes] ugrással
       *[no] ugrás nélkül
    }{ $departs ->
        [yes] { " " }({ $departures })
       *[no] { "" }
    }
rules-heading =
    { rules-men }, { $flying ->
        [yes] ugrással
       *[no] ugrás nélkül
    }{ $departs ->
        [yes] , { $departures }
       *[no] { "" }
    }
departure-board =
    { $value ->
        [6] a hat
        [9] a kilenc
       *[12] a tizenkét
    }korongos táblán
departure-lasker = Lasker-malom
departure-lasker_flying = ugrás csak üres kézzel
departure-from_mills =
    { $value ->
        [always] malomból is lehet ütni
       *[never] malomból soha nem lehet ütni
    }
departure-double_mills = minden malomért egy ütés
departure-swing_back = tilos az azonnali visszalépés
departure-full_board = a teli tábla vereség
departure-clock_limit =
    { $value ->
        [none] lépéskorlát nélkül
       *[other] { $value } féllépéses szabály
    }
departure-endgame_clock = három korongnál { $value } féllépéses szabály
option-flying = Három koronggal ugrani is lehet
option-lasker = Lerakás helyett lépni is lehet
option-lasker_flying = A Lasker-malomban három korong ugorhat
choice-lasker_flying =
    { $value ->
        [any-hand] Akkor is, ha van még kézben
       *[empty-hand] Csak üres kézzel
    }
option-from_mills = Malomban álló korong levehető
choice-from_mills =
    { $value ->
        [last-resort] Ha nincs másik
        [always] Mindig
       *[never] Soha
    }
option-double_mills = Két malom egyszerre levesz
choice-double_mills =
    { $value ->
        [one] Egy korongot
       *[each] Malmonként egyet
    }
option-swing_back = Azonnal visszalépni a malomba
choice-swing_back =
    { $value ->
        [free] Szabad
       *[banned] Tilos
    }
option-full_board = A teli tábla
choice-full_board =
    { $value ->
        [draw] Döntetlen
       *[loss] Vereség
    }
variant-nine = Malom
variant-six = Hatkorongos malom
variant-twelve = Tizenkétkorongos malom
variant-lasker = Lasker-malom
variant-morabaraba = Morabaraba
variant-five = Ötkorongos malom
variant-ten = Tízkorongos malom
variant-eleven = Tizenegy korongos malom
variant-old-german = Régi német szabályok
variant-sanmill-twelve = A Sanmill tizenkét korongja
variant-sanmill-morabaraba = A Sanmill Morabarabája
variant-sanmill-lasker = A Sanmill Lasker-malma

## The computer's levels, by their $number

level-title =
    { $number ->
        [2] Kezdő
        [4] Könnyű
        [8] Erős
        [11] Nehéz
        [12] Mester
       *[other] { $number }. szint
    }
level-summary =
    { $number ->
        [1] kisgyerekeknek
        [2] elnézi a fenyegetéseket; tanuláshoz való
        [3] néha elnéz egy fenyegetést
        [4] leveszi, amit lát, és nem sokkal többet
        [5] tud valamit a mozgástérről
        [6] tologatáskor észreveszi a kettős fenyegetést
        [7] jól ítél, de nem lát messzire
        [8] jól rak le, és néhány féllépést előre lát
        [9] messzebbre lát, és többet tud a lerakásról
        [10] ritkán hibázik
        [11] olyan mélyen számol, ahogy az ideje engedi
       *[12] hibátlan, ameddig az adatbázis ér
    }
level-described = { level-title }: { level-summary }.

## Why a move or a position is refused

refused-move-shape = d2 lerakás, d2-d3 lépés vagy ugrás, d2-d3xa1 pedig ütés
refused-no-point = { $point } nincs ezen a táblán
refused-game-over = a játszma véget ért: { $ending }
refused-many-plies = túl sok féllépés telt el ütés és lerakás nélkül
refused-hand-empty = { side-nak } nincs több lerakható korongja, ezért lépnie kell, például d2-d3
refused-must-place = { side-nak } még van korongja kézben, ezért le kell raknia egyet
refused-no-man = { side-nak } nincs korongja { $point } ponton
refused-taken = { $point } foglalt
refused-not-adjacent = { $from } és { $to } nem szomszédos pontok
refused-capture-owed = ez malmot zár, ezért ütni kell: írj utána x-et, és ezek egyikét: { $points }
refused-banned = { $from } korongja most jött { $to } malmából, és nem léphet rögtön vissza
refused-one-capture = két malom egyszerre is csak egy korongot vesz le, kivéve a --double-mills each szabállyal
refused-many-captures = a lépés már minden megengedett korongot levett, ezért { $point } korongja nem vehető le
refused-no-mill = ez nem zár malmot, ezért nem üthet
refused-in-mill = { $point } korongja malomban áll, és védett, amíg van másik
refused-sheltered = { $point } korongja malomban áll, és e szabályok szerint malomból nem lehet ütni
refused-penned = Ez a korong be van szorítva.
refused-ply = { $ply }. féllépés, { $text }: { $cause }
refused-position = hibás állás: { $cause }
refused-rules = lehetetlen szabályok: { $cause }
refused-crowded = { $men } korong nem fér el egy { $points } pontos táblán
refused-position-shape = az állás részei: a tábla, a soron lévő fél, a két kézben lévő korongok száma, és esetleg a lépésszámláló, például `.../.../.../....../.../.../... w 9 9`
refused-cell = a táblán { $text } áll, de csak W, B, . és / lehet rajta
refused-point-count = a táblán { $found } pont van, de { $men } koronghoz { $expected } kell
refused-ranks = a tábla soraiban { $counts } pontnak kell lennie
refused-turn = a soron lévő fél { $text }, de csak w vagy b lehet
refused-many-men = { side-nak } { $found } korongja van a táblán és kézben, de a szabályok szerint csak { $most } lehet
refused-few-men = { side-nak } csak { $found } korongja van, így a játszma már korábban véget ért volna
refused-hands = { side } lép, kézben { $mover } koronggal { $waiter } ellen, pedig a soron lévőnél ugyanannyi van, vagy eggyel több
refused-unequal-hands = { side } lép, kézben { $mover } koronggal { $waiter } ellen, ami { $men } korong felváltva lerakásakor nem fordul elő
refused-many-lost = { side } { $lost } korongot vesztett, de eddig legfeljebb { $most } korongot üthettek le
refused-clock-placing = a lépésszámlálónak nullának kell lennie, amíg van korong kézben
refused-clock-limit = a lépésszámláló { $clock }, de { $limit } féllépés után a játszma döntetlen
refused-table =
    hiányzik az adatbázis { $file } fájlja{ $placed ->
        [yes] { " " }({ $folder })
       *[no] { "" }
    }; ezzel készítheted el: `{ $command }`
refused-unproved = állásismétlés döntetlenné teheti ezt a játszmát, és a kerülőút keresése nem ért véget

## What is wrong with a record. The reader's rarer findings are not here, and stay in English.

record-bad = hibás játszmalap: { $cause }
record-empty = nincs benne sem lépés, sem állás
record-place =
    { $line }. sor{ $game ->
        [0] { "" }
       *[other] , { $game }. játszma
    }{ $ply ->
        [0] { "" }
       *[other] , { $ply }. féllépés
    }: { $cause }
record-move = { $text }: { $cause }
record-remark = { $text } megjegyzésként kimaradt
record-no-move = { $text } egy lépés helyén áll, de nem lépés
record-half-move = hiányozhat egy féllépés, mert ennek a lépésnek nincs második fele: { $number }
record-skipped-move = hiányozhat egy lépés, mert kimaradt ez a sorszám: { $number }
record-unclosed = ez a zárójel nincs bezárva: { $bracket }
record-stops-at-mill = { $move } malmot zár, de a játszmalap nem nevez meg ütést, ezért ez a féllépés kimarad
record-goes-on = a játszma itt döntetlen, mert { $ending }, de a játszmalap folytatódik
record-wrong-result = a játszmalap szerint az eredmény { $claimed }, de a szabályok szerint { $score }, mert { $ending }
record-rules-inferred = a lépések csak ezekhez a szabályokhoz illenek: { $rules }
record-black-begins = úgy olvasom, hogy Sötét kezd; ha előtte lépések hiányoznak, pótold őket

## The coach's ideas, and the other themes of puzzles

theme-open-mill = Nyitva hagyott malom
theme-two-threats = Kettős fenyegetés
theme-unstoppable-mill = Védhetetlen malom
theme-running-mill = Csiki-csuki
theme-penned-in = Beszorított korongok
theme-zugzwang = Lépéskényszer
theme-wrong-man = Rossz korong levétele
theme-flying-too-soon = Túl korán ugorhat az ellenfél
theme-missed-mill = Be nem zárt malom
theme-which-mill = Melyik malmot engedjük
theme-early-mill = Túl korai malom
theme-crossings = A kereszteződések
theme-room = Mozgástér
theme-quiet-move = Csendes lépés
theme-sacrifice = Áldozat
theme-combination = Kombináció
theme-only-win = Az egyetlen nyerő lépés
theme-only-defence = Az egyetlen védekezés
no-theme = Nincs megnevezett motívum

## Why a move is wrong: what it comes to. $side has played it.

effect =
    { $outcome ->
        [win] nyer
        [loss] veszít
       *[draw] döntetlent ér
    }{ how }
why-already-lost = { $move } { effect }, de itt már semmi sem segít.
why-win-to-loss = { $move } eldobja a nyerést, és { effect }.
why-one-defence = { $move } csak { effect }: { other-nak } egyetlen védekezése van, { $reply }.
why-defence = { $move } csak { effect }: { other } { $reply } lépéssel tartja az állást.
why-only-draws = { $move } csak { effect }.
why-loses = { $move } { effect }.
why-sound = { $move } jó lépés: { effect }.

## Why a move is wrong: its idea. $side is the one that has the idea, and $points are to be looked at.

sighting =
    { $idea }{ $when ->
        [now] { "" }
        [after] { " " }{ $line } után
        [later] { " " }a változat { $ply }. féllépése után
       *[missed] { " " }e változat { $ply }. féllépése után
    }:{ " " }
idea-wrong-man = { sighting }a malom jó, de { $points } korongját kell levenni, nem { $taken } korongját.
idea-wrong-men = { sighting }a malmok jók, de { $points } korongját kell levenni, nem { $taken } korongját.
idea-flying-too-soon = { sighting }{ side-nak } három korongja maradt, és ezek most bárhová ugorhatnak.
idea-which-mill =
    { sighting }{ side } { $points } ponton is malommal fenyegetett, és { other-nak } az egyiket meg kell engednie. { $point } pontot kellett volna védeni, ahol most { $reply } korongot vesz le{ $next ->
        [new] , és újra fenyeget, { $more } ponton
        [old] , és { $more } ponton még hátravan a másik malom
       *[none] { "" }
    }.
idea-open-mills = { sighting }{ side } { $points } ponton is malmot zárhat, és ezt lépi: { $reply }.
idea-unblocked-mill = { sighting }eddig { $point } korongja állta útját, most pedig { side } ezt lépi: { $reply }.
idea-open-mill = { sighting }{ side } { $reply } lépéssel bezárja.
idea-missed-mill = { sighting }{ side-nak } most kellett volna ütnie, { $points } ponton malmot zárva.
idea-early-mill =
    { sighting }{ other } zárta az első malmot ({ $points }), mégis veszít. { $price ->
        [recapture] { side } hamarosan visszanyer egy korongot, és a következőhöz is jobban áll
        [crossings] { side } pontjai jobbak, például { $held }
       *[tied] Az a három korong egy vonalhoz van kötve, míg { side } szabadon építkezhet
    }.
idea-crossings =
    { sighting }{ side } { $held } kereszteződést foglal el ({ $points }), { other } { $others ->
        [0] egyet sem
       *[other] csak { $others } ilyen pontot
    }. Onnan négy irányba lehet lépni, ezért az ott álló korongot nehéz beszorítani.
idea-room =
    { sighting }{ other } korongjainak { $less } lépésük van, { side } korongjainak { $more }{ $count ->
        [0] { "" }
       *[other] , és { $points } korongja be van szorítva
    }. Akinek elfogynak a lépései, annak engednie kell.
idea-every-move-opens = { sighting }{ side } nem fenyeget semmivel, de { other } bármelyik lépése után malmot zárhat.
idea-two-threats =
    { sighting }{ side } { $points } ponton is malommal fenyeget, és { other } nem tudja { $count ->
        [2] mindkettőt
       *[other] mindet
    } kivédeni.
idea-block-opens = { sighting }{ side } malommal fenyeget { $points } ponton, és a védése egy másik malmot enged.
idea-opened-mill = { sighting }{ side } kinyitotta a malmát { $points } ponton, és { other } nem ér oda.
idea-out-of-reach = { sighting }{ side } malommal fenyeget { $points } ponton, és { other } nem ér oda.
idea-penned-in =
    { sighting }{ $count ->
        [0] { other } { $all } korongjából egy sem tud lépni
       *[other] { other } { $all } korongjából csak { $points } tud lépni, míg { side-nak } { $others } szabad korongja van
    }.
idea-running-mill = { sighting }{ side } egyik korongja { $points } között lépkedhet, és mindkét helyen malmot zár.
idea-zugzwang =
    { sighting }{ other } tartaná az állást, ha passzolhatna, de lépnie kell. { $count ->
        [1] Csak { $points } korongja léphet, és arra
       *[other] { $points } korongja léphet, és mindegyikre
    } ott van szükség, ahol áll.

## Why a move is wrong: how the loss goes on. $side wins, and $finish is two-men or blockade.

course-wins-man = { side } korongot nyer, például így: { $line }.
course-slow = { side } lassan nyer: a változat így folytatódik: { $line }, és az első korong { $ply } féllépés után esik el.
course-unknown = { side } kikényszerítheti a nyerést, de ez az adatbázis nem mutatja meg, hogyan.
course-first-mill = { other } zárja az első malmot, mégis veszít.
course-finish =
    { $finish ->
        [blockade] { other } nem tud lépni
       *[two-men] { other-nak } csak két korongja marad
    }
course-last-capture = A változat { $ply }. féllépésében levett korong véget vet a játszmának: { course-finish }.
course-end = A végén { course-finish }.
course-capture = { side } a változat { $ply }. féllépésében üt először, és a végén { course-finish }.
course-no-capture = { side } nem vesz le korongot, de a végén { course-finish }.

## Why a move is wrong: the better one, for $side

better =
    { $only ->
        [yes] Csak
       *[no] Ehelyett
    } { $move } { $outcome ->
        [draw] tartja a döntetlent{ how }
       *[win] { effect }
    }
better-end =
    { $answered ->
        [yes] , és { $reply } után { $answer } a válasz
       *[no] { "" }
    }.
better-plain =
    { better }{ $answered ->
        [yes] : { $reply } után { $answer } a válasz
       *[no] { "" }
    }.
better-blocks = { better }: kivédi a malmot { $points } ponton{ better-end }
better-breaks = { better }: olyan korongot vesz le, amely { other } malmához kell { $points } ponton{ better-end }
better-guards = { better }: a korong { $points } ponton marad, amelyre { other-nak } szüksége van{ better-end }
better-spoils = { better }: korongot állít { $points } vonalába, így { other } ott nem zárhat malmot{ better-end }
better-crossing = { better }: elfoglal egy kereszteződést{ better-end }
better-captures = { better }: azonnal korongot vesz le{ better-end }
better-frees = { better }: { side } több mozgásteret kap, { $less } helyett { $more } lehetséges lépéssel{ better-end }
better-threatens =
    { better }: malommal fenyeget { $points } ponton{ $count ->
        [1] , és ezzel leköti az ellenfelet
       *[other] { " " }is
    }{ better-end }
why-not = Miért nem jó { $move }?
why-better = Jobb: { $move }
why-place = Féllépés: { $ply }/{ $plies }, { side } lép.

## Remarks in a review. $goal is win or draw.

remark-only-move =
    Szép találat: az egyetlen lépés, amely { $goal ->
        [win] nyer
       *[draw] tartja a döntetlent
    }.
remark-trouble = Itt kezdődik a baj. Ez még döntetlen, de a kockázata { $risk }%, míg { $safer } esetén csak { $less }%.
remark-longer = Elnyújtja a játszmát: { $best } helyett { $played } féllépés kell a nyeréshez.
remark-shorter = Lerövidíti a játszmát: { $best } helyett már { $played } féllépésben veszít.
accuracy =
    { $percent }% pontosság{ $rated ->
        [yes] , mint { level-title }
       *[no] { "" }
    }
accuracy-of-side = { side }: { accuracy }.

## Exercises. $goal is win or draw.

task =
    { side } lép és { $goal ->
        [win] nyer
       *[draw] döntetlent tart
    }
title-lesson = { $number }. lecke: { $title }
title-puzzle = Feladvány, nehézség: { $difficulty }/5
title-daily = A nap feladványa, nehézség: { $difficulty }/5
title-ending = Végjáték, { $own }:{ $theirs }
title-play-out = Végigjátszandó feladvány
title-mistake = A saját játszmádból
title-book = A megnyitáskönyv
title-repertoire = A repertoárod
brief-puzzle = { task }. Csak egy lépés jó.
brief-win = { task }, a legjobb védekezés ellen.
brief-hold = { task }, { $moves } lépésen át.
brief-mistake = { task }. Itt ezt lépted: { $move }.
brief-book = Játszd meg { side } következő { $moves } lépését a könyv szerint.
brief-line = Játszd végig a változatodat { side } oldalán, majd folytasd.
brief-mill = { side } lép és malmot zár.
slip-draws =
    Ez csak döntetlen{ $how ->
        [plain] { "" }
       *[rule] { " " }({ draw-rule })
    }.
slip-loses = Ez veszít.
slip-win = Ez elengedi a nyerést.
slip-no-mill = Ez nem zár malmot.
slip-line = Ez is jó, de a változatod így folytatódik: { $move }.
slip-book = Ez is jó, de a könyv lépése { $move }.
slip-slower = Ez időveszteség: a nyeréshez { $best } helyett { $played } féllépés kell.
reply-ends = { side } lépése { $move }, és { $ending }.
reply-hold = { side } lépése { $move }. Még { $moves } lépés van hátra.
reply-go-on = { side } lépése { $move }. Folytasd!
reply-mistake = { side } lépése { $move }, és ezzel legyőzhető. Keresd meg a nyerést!
praise-result =
    Ez { $goal ->
        [win] nyer
       *[draw] tartja a döntetlent
    }.
praise-themes = Motívumok: { $themes }.
praise-line = Ez a változat vége.
praise-mill = Ez malom.
praise-punished = Ez megbünteti a hibát.
sequel-won =
    { $line } után { side } { $over ->
        [yes] megnyerte a játszmát
       *[no] korongot nyert
    }.
sequel-held = { $line } után is döntetlen az állás.
hint-capture = Zárj malmot, és gondold meg, melyik korongot veszed le.
hint-defend = Nézd meg, mivel fenyeget { side }.
hint-wait = A malmod ráér.
hint-two-threats = Keress kettős fenyegetést.
hint-threat = Fenyegess valamivel.
hint-quiet = Csendes lépés kell: gondolj a mozgástérre, és arra, mit akar az ellenfél.
hint-man = Ezzel a koronggal lépj: { $point }.
hint-line = Nézd meg ezt a vonalat: { $points }.
hint-move = Lépd ezt: { $move }.

## When the coach has nothing to set

lack-flying = e szabályok szerint nincs ugrás: { $rules }
lack-puzzle =
    { $games } játszmában nem akadt több ilyen feladvány{ $themed ->
        [yes] { " " }({ $theme })
       *[no] { "" }
    }; kérj másfélét
lack-stock = a beépített feladványok között nincs ilyen; kérj másfélét
lack-ending =
    nem akadt { $goal ->
        [win] megnyerhető
        [draw] tartható
       *[any] megnyerhető vagy tartható
    }{ $chosen ->
        [yes] { " " }{ $men }
       *[no] { "" }
    } végjáték ({ $rules }); válassz másikat
lack-mistakes = még nincs ismételhető hibád
lack-unlearned = minden hibádból tanultál
lack-due = nincs esedékes hiba; a következő { $days } nap múlva jön
line-left-out = ez a változat kimarad: „{ $line }”
line-too-many = { line-left-out }, mert a repertoárba legfeljebb { $most } változat fér
line-no-start = { line-left-out }, mert nem a kezdőállásból indul
line-unsound =
    { line-left-out }, mert { $move } elengedi a { $goal ->
        [win] nyerést
       *[draw] döntetlent
    }
line-no-move = { line-left-out }, mert { side-nak } nincs benne lépése
line-due =
    { $days ->
        [0] ma esedékes
       *[other] { $days } nap múlva esedékes
    }

## Exercises from a link or a file

unproved-link = a feladat hivatkozása sérült vagy hiányos
unproved-goal =
    a feladat szerint { side } { $goal ->
        [win] nyer
       *[draw] döntetlent tart
    }, de az állás valódi értéke { outcome }
unproved-lost = { side } állása vesztett, így nincs mit megtalálni
unproved-over = az állásában a játszma már véget ért
unproved-move =
    a megoldás { $ply }. féllépése, { $move }, elengedi a { $goal ->
        [win] nyerést
       *[draw] döntetlent
    }
unproved-puzzle = ez a feladvány kimarad: { $cause }
pack-left-out = a(z) { $number }. feladvány kimarad: { $cause }
pack-unread = ez nem Sanmill-feladványcsomag, és nem is a `merels puzzles --json` kimenete ({ $cause })
pack-empty = ebben a fájlban nincs feladvány; Sanmill-csomagot vagy a `merels puzzles --json` kimenetét add meg
pack-too-large = egy fájlban legfeljebb { $most } feladvány és { $megabytes } MB lehet
pack-unknown-rules = a merels nem ismeri a szabályait: { $name }

## The sheet to print

sheet-title = Malomfeladványok
sheet-name = Név:
sheet-difficulty = Nehézség: { $difficulty }/5
sheet-solutions = Megoldások
sheet-notation = Szabályok: { $rules }. d2: lerakás, d2-d3: lépés, d2-d3xa1: lépés, és a1 korongjának levétele.
sheet-homework = Oldd meg ezeket a feladványokat a táblán
sheet-count = egy feladatlapon legalább 1, legfeljebb { $most } feladvány lehet
diagram-over = A játszma véget ért: { $ending }
diagram-ban = { side } nem léphet vissza így: { $move }
diagram-legend =
    + nyerés, = döntetlen, − vesztés; féllépések { $metric ->
        [end] a végéig
       *[capture] az ütésig vagy lerakásig
    }

## The course of lessons

lesson-close-a-mill = Zárj malmot
method-close-a-mill = Három korongod egy vonalban: ez a malom, és a malomért leveszel egy korongot. Keresd meg a vonalat, amelyen kettő már áll, és töltsd ki az üres helyet.
lesson-block-a-mill = Védd ki a malmot
method-block-a-mill = Minden lépés előtt keress olyan vonalat, amelyen az ellenfél két korongja áll, és a harmadik pont üres. A négyzeteket összekötő vonalakat a legkönnyebb elnézni.
lesson-which-man = Melyik korongot vedd le
method-which-man = Azt a korongot vedd le, amelyik a legtöbbet ér: először azt, amelyik fenyegetés része, aztán azt, amelyik a malmod útjában áll. Vigyázz, ne szabadíts ki beszorított korongokat.
lesson-two-threats = Kettős fenyegetés
method-two-threats = Egy fenyegetést ki lehet védeni, kettőt nem. Keress két nyitott vonalat, amelyek találkoznak, és mindkettőn áll egy korongod, majd foglald el a találkozási pontot. Egy egyszerű fenyegetéssel időt nyerhetsz az előkészítésre.
lesson-see-them-coming = Vedd észre előre a kettős fenyegetést
method-see-them-coming = Keress olyan üres pontot, ahol két vonal találkozik, és mindkettőn csak az ellenfél korongjai állnak. Tegyél korongot az egyik vonalba, vagy kösd le olyan fenyegetésekkel, amelyek védése nem használ neki.
lesson-crossings = A kereszteződések
method-crossings = A b4, d2, d6 és f4 pontról négy irányba lehet lépni, a sarokból csak kettőbe. Foglald el korán a kereszteződéseket, és ne hagyd, hogy három az ellenfélé legyen.
lesson-early-mill = Túl korai malom
method-early-mill = Az első lépésekben zárt malom gyakran a játszmába kerül. Három korongot köt egy vonalhoz, miközben az ellenfél terjeszkedik, és visszanyeri a korongját. Gondold végig, mit csinálnak utána a korongjaid.
lesson-which-mill = Melyik malmot engedd
method-which-mill = Ha két malom fenyeget, még mindig te választasz. Azt védd ki, amelyik új fenyegetést hozna, vagy amelyiket ki lehetne nyitni és újra bezárni. Azt engedd, amelyiket be tudod szorítani.
lesson-room = Mozgástér
method-room = Az utolsó lerakott korongok döntik el, ki tud majd lépni. Számold meg, hány lépése lesz a két félnek, és válassz olyan pontot, amelynek szabadok a szomszédai.
lesson-open-a-mill = Védhetetlen malom
method-open-a-mill = Tologatáskor a fenyegetés korongot nyer, ha az üres pont mellett nem áll ellenfél. Ott nyisd ki tehát a malmot, ahová senki sem léphet be, aztán zárd be újra.
lesson-running-mill = A csiki-csuki
method-running-mill = Építs két malmot egymás mellé úgy, hogy egy korong az egyikből kilépve bezárja a másikat. Így minden lépésben ütsz. Az ellenfélnél ezt mindenáron akadályozd meg.
lesson-pen-in = Szorítsd be a korongokat
method-pen-in = Aki nem tud lépni, vesztett. Maradj az ellenfél korongjai mellett, vedd el az utolsó szabad pontjait, és hagyj magadnak egy korongot a kiváró lépésekre.
lesson-zugzwang = Lépéskényszer
method-zugzwang = Passzolni nem lehet. Ha az ellenfél minden korongjára ott van szükség, ahol áll, lépj olyat, ami semmin sem változtat, és engednie kell.
lesson-4v3 = Négy három ellen
method-4v3 = Négy korong három ellen csak azonnali malommal nyer. Ha nincs mit bezárnod, semmilyen terv nem hoz malmot: játssz döntetlenre. Tartsd a korongjaidat ott, ahol védeni tudnak, mert az övéi ugranak, és bárhonnan fenyegethetnek.
lesson-7v3 = Hét három ellen
method-7v3 = Tízből kilenc ilyen állás nyert. Fenyegess lépésről lépésre, hogy ne legyen ideje saját malomra, amíg mindhárom korongja egy-egy malmot nem véd. Ekkor tégy kiváró lépést: valamelyikről el kell ugrania.
lesson-7v4 = Hét négy ellen
method-7v4 = Tízből kilenc ilyen állás nyert, akárcsak a hét három ellen. Leveheted tehát a negyedik korongját, de előbb nézd meg, hogy a másik három ne fenyegessen malommal: ugrani fognak, és a hat három ellen többnyire döntetlen.
lesson-6v4 = Hat négy ellen
method-6v4 = Négy ilyen állásból csak egy nyert, és a nyerés 79 lépésig is tarthat. Tartsd a négy korongját szétszórva és szűk helyen, és ne siess az ütéssel: a hat három ellen négy lépésen belül nyerhető meg, vagy sehogy. Csak akkor üss, ha kettős fenyegetés következik, akár egy korong árán is.

## What the server refuses

server-busy = a kiszolgáló túlterhelt; próbáld újra kicsit később
server-out-of-time = { $seconds } másodperc alatt nem született válasz; kérj kevesebbet
server-name = a név egy sor, legfeljebb { $most } karakter
server-not-joined = a másik játékos még nem csatlakozott
server-over = a játszma véget ért
server-not-over = a játszma még nem ért véget
server-seats-taken = mindkét hely foglalt, de nézheted a játszmát
server-stale-move = ez a(z) { $ply }. féllépés lenne, de a(z) { $next }. következik
server-turn = { side } következik
server-many-games = túl sok az új játszma; próbáld újra egy perc múlva

## The page's frame. In a text of the HTML, `this` is set as code and *this* in bold.

page-description = Malom hat, kilenc és tizenkét koronggal, minden állás pontos értékével.
nav-screens = Oldalak
nav-play = Játék
nav-friend = Barát
nav-analyse = Elemzés
nav-train = Edzés
nav-learn = Tanulás
settings-language = Nyelv
settings-unfetched = Ezt a nyelvet most nem lehet letölteni. Próbáld újra, ha van kapcsolat.
settings-sounds = Hangok
settings-translation = Nyelvi modell fordítása. A javítás módját a `docs/languages.md` írja le.
storage-full = A böngésző tárhelye megtelt vagy ki van kapcsolva, ezért a legutóbbi munkád nincs elmentve. Addig marad meg, amíg ez az oldal nyitva van.
storage-to-file = Mentés fájlba
storage-closed = A böngésző nem nyitja meg az archívumát, ezért a régebbi játszmák és elemzések hiányoznak innen és az exportból. Töltsd újra az oldalt.
storage-risk = A böngésző nem ígérte meg, hogy megőrzi a játszmáidat és a haladásodat. Helyszűke esetén törölheti őket, a Safari pedig hét látogatás nélküli nap után törli is.
storage-copy = Másolat mentése
storage-damaged = Valami, amit a böngésző tárolt, olvashatatlan. Félretettük, és az exportálás a fájlba írja.

## Work under way. Each entry of the family doing names some, and is $doing in the first two.

task-working = { $doing }…
task-failed = { $doing } nem sikerült. { $reason }
try-again = Újra
no-server = a kiszolgáló nem érhető el
server-status = a kiszolgáló válasza: { $status }
doing-page = Az oldal betöltése
doing-record = A játszmalap beolvasása
doing-read-on = A továbbolvasás
doing-pgn = A PGN elkészítése
doing-look-up = Az állás keresése
doing-review = A játszma kiértékelése
doing-reviews = A játszmák kiértékelése
doing-open-game = A játszma megnyitása
doing-check-position = Az állás ellenőrzése
doing-join = A csatlakozás
doing-resign = A feladás
doing-offer-draw = A döntetlen felajánlása
doing-offer-rematch = A visszavágó felajánlása
doing-accept = Az elfogadás
doing-decline = Az elutasítás
doing-send = { $move } elküldése
doing-save = A mentés
doing-find-games = A játszmáid keresése
doing-make-game = A játszma létrehozása
doing-lessons = A leckék betöltése
doing-tables = Az adatbázis keresése
doing-start = A játszma indítása
doing-send-move = A lépés elküldése
doing-load-game = A játszma betöltése
doing-computer = A gép lépésének lekérése
doing-hint = A tipp keresése
doing-open-position = Az állás megnyitása
doing-book = A keresés a könyvben
doing-positions = Az állások keresése
doing-rules = A szabályok beolvasása
doing-import = Az importálás
doing-export = Az exportálás
doing-keep-mistakes = A hibák megjegyzése
doing-remove-line = A változat törlése
doing-add-line = A változat hozzáadása
doing-lines = A változataid beolvasása
doing-exercise = A feladat keresése
doing-check-move = A lépés ellenőrzése
doing-save-progress = A haladásod mentése
doing-read-progress = A haladásod beolvasása
doing-find-mistakes = A hibák keresése a játszmáidban
doing-line = A változat lejátszása
doing-why = A magyarázat keresése
doing-sheet = A feladványok kiválasztása
doing-pack = A feladványok beolvasása
doing-keep = A teljes letöltés

## Words that several screens share

cancel = Mégse
close = Bezárás
start = Indítás
game = Játszma
moves = Lépések
review = Kiértékelés
hint = Tipp
why = Miért?
you = Te
you-play = A színed
computer = Gép
your-move = Te lépsz
you-win = Nyertél
how-to-play = Így kell játszani
export = Exportálás
import = Importálás
download-pgn = PGN letöltése
copy-link = Link másolása
link-copied = A link a vágólapra került.
copy-by-hand = Másold ki ezt a linket:
step-first = Első állás
step-back = Vissza
step-forward = Előre
step-last = Utolsó állás
setting-up = A tábla felállítása
show-guides = Mutassa, hová léphetek
share = { $part }/{ $whole }
sign =
    { $outcome ->
        [win] N
        [loss] V
        [draw] =
       *[unknown] ?
    }
listed-move =
    { $value }{ $graded ->
        [yes] , { grade }
       *[no] { "" }
    }{ $mirrored ->
        [yes] ; ugyanígy: { $images }
       *[no] { "" }
    }
listed-refuted = { $value }, cáfolat: { $line }
marked-draw = { grade-kind } { $value }
last-move = Utolsó lépés: { $move }.
clock-warning = Döntetlen { plies } múlva, ha nem történik ütés.
side-to-move = { to-move }.
level-in-name =
    { $level ->
        [beginner] Kezdő
        [easy] Könnyű
        [strong] Erős
        [hard] Nehéz
        [master] Mester
       *[other] { $level }. szint
    }
computer-level =
    Gép ({ level-in-name }{ $helped ->
        [0] { "" }
       *[other] , { $helped } lépés a Nehéztől
    })

## The board

board = Tábla
board-keys = Tábla. Használd a nyilakat és az Entert, vagy írd be egy pont nevét.
board-men = Világos: { $white }. Sötét: { $black }.
point-white = világos korong
point-black = sötét korong
point-empty = üres
point-unsent = nincs elküldve
point-selected = kijelölve
point-movable = léphet
point-target = elérhető
point-victim = levehető
point-banned = nem léphet vissza ide: { $to }
pile-taken = { $count } levéve
pile-hand = { $count } kézben
pick-banned = { $from } korongja most hagyta el { $to } malmát, és nem léphet rögtön vissza.
pick-safe = Ez a korong védve van a malmában.
pick-take =
    { $mills ->
        [1] Malom! Vegyél
        [2] Két malom! Mindegyikért vegyél
       *[other] Három malom! Mindegyikért vegyél
    } le egy { $side ->
        [white] sötét
       *[black] világos
    } korongot.
pick-take-another =
    Vegyél le még egy { $side ->
        [white] sötét
       *[black] világos
    } korongot.
pick-destination = Válaszd ki, hová lépjen, vagy őt magát, ha mégsem.
pick-place =
    Rakj le egy korongot egy üres pontra{ $slides ->
        [yes] , vagy lépj eggyel
       *[no] { "" }
    }.
pick-slide = Tolj el egy korongot egy vonal mentén.
pick-slide-banned = Tolj el egy korongot egy vonal mentén, de ne rögtön vissza ({ $from }-{ $to }).
pick-fly = Három korongod maradt: bármelyik üres pontra ugorhatsz.

## The players' time

time = Gondolkodási idő
time-none = Korlátlan
time-control =
    Fejenként { $minutes } perc{ $increment ->
        [0] { "" }
       *[other] , lépésenként +{ $increment } mp
    }
time-of-side = { side } ideje

## The choice of rules

form-game = Játék
form-six = Hat korong
form-nine = Kilenc korong
form-twelve = Tizenkét korong
form-other = Más szabályok
form-more = További szabályok: Lasker-malom, előnyadás…
form-known = Ismert játék
form-own = Saját szabályok
form-white-men = Világos korongjai
form-black-men = Sötét korongjai
form-clock = Ütés nélküli féllépések a döntetlenig
form-no-clock = Nincs korlát
form-endgame-clock = Vagy kevesebb, három korongnál
form-same = Ugyanannyi

## Play

play-review = A játszma kiértékelése
play-undo = Vissza
play-redo = Újra
play-new = Új játszma
play-on = Folytatás ebből az állásból
play-no-moves = Három korong egy vonalban: leveszel egyet. Nyersz, ha az ellenfélnek két korongja marad, vagy nem tud lépni.
play-unfinished = Befejezetlen játszmák
play-unfinished-count = { play-unfinished } ({ $count })
play-kept = A folyamatban lévő játszma megmarad a *Befejezetlen játszmák* között.
play-two = Két játékos
play-computer = A gép
play-against = A gép ellen ({ level-in-name })
play-best-available = Az elérhető legjobb
play-stand-in = Nehéz, amíg nincs adatbázis.
play-rating = A pontszámod { $rating }.
play-try-level = Próbáld ki: { level-title }
play-hint =
    Próbáld ezt: { $move }. { $source ->
        [certain] Pontos érték
        [tables] Az adatbázisból
       *[search] Nem pontos, mert az adatbázis idáig nem ér
    }: { $score }.
play-is-over = Az a játszma véget ért: { $ending }.
play-leave = A böngésző az oldal bezárása után nem tudja megőrizni a folyamatban lévő játszmát. Otthagyod?
play-other-tab = A játszma egy másik lapon folytatódott. Most így áll.
play-thinking = A gép gondolkodik
play-computers-side = A színe: { side }.
play-paused = A játszma szünetel
play-unsent = A lépés ({ $move }) megvan, de még nem történt meg.
play-nothing-lost = Semmi sem veszett el.
play-hard-plays = A Nehéz játszik, mert { $cause }
play-delete = Törlés
play-delete-named = Törlés: { $title }
play-confirm-delete =
    Törlöd ezt a játszmát?
    { $title }

## Friend

friend-title = Játék egy baráttal
friend-intro = Hozz létre egy játszmát, és küldd el a linkjét. Mindenki a saját eszközén lép, és senkinek sem kell fiók.
friend-only-here = Ennek a kiszolgálónak a linkjei csak ezen a gépen működnek. Más gépekhez így indítsd: `merels serve --listen 0.0.0.0:9624`.
friend-link-only-here = Ez a link csak ezen a gépen működik. Más gépekhez így indítsd a kiszolgálót: `merels serve --listen 0.0.0.0:9624`, majd töltsd újra az oldalt.
friend-name = A neved
friend-optional = Nem kötelező
either = Mindegy
friend-make = Játszma létrehozása
your-games = A játszmáid
friend-none = Még nincs. Itt jelennek meg a játszmák, amelyeket ebben a böngészőben hozol létre, vagy amelyekhez csatlakozol.
friend-absent = Játszmák, amelyek nincsenek meg a kiszolgálón
friend-absent-why = Lejártak, vagy a kiszolgáló másik játszmafájllal indult. A helyeid megmaradnak.
friend-game = Baráti játszma
friend-finding = A játszma keresése
friend-offline = Megszakadt a kapcsolat. A játszma megvan, és folytatódik, amint helyreáll.
friend-link = A link a barátodnak
friend-copy = A link másolása
friend-join = Csatlakozás a játszmához
friend-own-game = Ez a saját játszmád? Akkor hagyd ezt a helyet a barátodnak, és válaszd „A helyem átvitele” lehetőséget ott, ahol létrehoztad.
friend-decline = Elutasítom
friend-accept = Elfogadom
friend-offer-draw = Döntetlen?
friend-resign = Feladom
friend-confirm-resign = Feladod ezt a játszmát?
friend-rematch = Visszavágó
friend-next = Következő játszma
friend-move-seat = A helyem átvitele
friend-seat-how = Nyisd meg ezt a linket egy másik eszközön vagy böngészőben. Akinél megvan, léphet helyetted.
friend-seat-link = A helyed linkje
friend-copy-seat = A helyem linkjének másolása
friend-no-moves = Még nincs lépés. Baráti játszmában nincsenek tippek.
friend-no-server = A linkes játszmához kiszolgáló kell, ennek az oldalnak pedig nincs: teljesen a böngésződben fut.
friend-one-screen = Ketten is játszhattok egy képernyőnél: a Játék oldalon válasszátok az *Új játszma*, majd a *Két játékos* lehetőséget. Két eszközhöz egyikőtök telepítse a merelst, és indítsa el: `merels serve`.
friend-to-play = Tovább a játékhoz
friend-refused = A játszma nem jeleníthető meg
friend-gone = Nincs ilyen játszma
friend-gone-seat = Lejárt, vagy a kiszolgáló másik játszmafájllal indult. A helyed megmarad.
friend-gone-link = Lehet, hogy a link hiányos, vagy a játszma lejárt.
friend-free-seat = Szabad hely
friend-nobody = Még senki sem csatlakozott
friend-rematch-offered = Visszavágót ajánlottak
friend-you-offered = Visszavágót ajánlottál
friend-draw-offered = Döntetlent ajánlottak
friend-their-move = Az ellenfél lép
friend-your-side = A színed: { side }
friend-forget = Elfelejtés
friend-forget-named = Elfelejtés: { $title }
friend-confirm-forget = Elfelejted ezt a helyet? Ha a játszma előkerül, csak nézheted.
friend-no-seat = Ehhez a linkhez nem tartozik hely a játszmában. Lehet, hogy hiányos.
friend-invitation = Meghívás
friend-against = { $name } ellen
friend-offers =
    { $name } { $offer ->
        [draw] döntetlent
       *[rematch] visszavágót
    } ajánl.
friend-declined =
    { $name } elutasította a { $offer ->
        [draw] döntetlent
       *[rematch] visszavágót
    }.
friend-offered =
    { $offer ->
        [draw] Döntetlent
       *[rematch] Visszavágót
    } ajánlottál.
friend-invite = Hívd meg a barátodat
friend-invite-how = Aki elsőként csatlakozik ezzel a linkkel, az játszik ellened.
friend-invited = Meghívtak játszani
friend-someone = Egy barátod
friend-offers-side = { $name } vár rád, a színed: { side }.
friend-to-move = { $name } lép
friend-watching = Nézőként vagy jelen.

## Analyse

analysis-waiting = Keresés
analysis-mend = Lépd meg a helyes lépést a táblán, itt vagy korábban.
analysis-edit = A szöveg szerkesztése
analysis-side-line = Mellékváltozat
analysis-read-on = A játszmalap továbbolvasása innen
analysis-promote = Legyen ez a játszma
analysis-prune = Törlés
analysis-confirm-prune = Törlöd ezt a mellékváltozatot?
analysis-return = Vissza a játszmához
analysis-every-move = Minden lépés
analysis-best-first = A legjobb elöl
analysis-legend = Mind döntetlen. A kockázat és a nyomás azt becsli, mekkora eséllyel rontod el te, illetve az ellenfeled a döntetlent három lépésen belül.
analysis-safe = biztos
analysis-testing = próbára tevő
analysis-dangerous = veszélyes
analysis-best-line = Legjobb változat
analysis-no-moves = Lépj a táblán, illessz be egy játszmalapot, vagy állíts fel egy állást.
analysis-tools = Eszközök
analysis-paste = Beillesztés
analysis-set-up = Felállítás
analysis-play-on = Játék innen
analysis-metric = Számolás a következő ütésig
analysis-clear = Törlés
analysis-kept = Mentett játszmák
analysis-failed = Nincs elemzés
analysis-moves-kept = A lépéseid megmaradnak.
analysis-no-values = Nincsenek értékek
analysis-unknown-rule = Ennek a játszmának van egy szabálya, amelyet a merels nem ismer ({ $rule }).
analysis-clock = Ütés nélkül: { $clock }/{ $limit } féllépés.
analysis-unknown = Az érték { $value }
analysis-spoiled = A döntetlenszabályok nélkül { side } { $plies } féllépésben nyer.
analysis-drawn = Egyik fél sem tudja kikényszeríteni a nyerést.
analysis-next-capture = A következő ütés, lerakás vagy beszorítás { plies } múlva jön.
analysis-exact = Pontos
analysis-uncertain = Nem biztos
analysis-no-tables = Nincs adatbázis
analysis-damaged-link = a link sérült, ezért ez egy új tábla: { $fault }
analysis-damaged-line = a link mellékváltozata innen olvashatatlan: { $fault }
analysis-cut-short = a játszma csonka, mert innen olvashatatlan: { $fault }
analysis-mend-text = Javítsd ki a szöveget, amely innen olvashatatlan: { $fault }.
analysis-read-further = Ezzel a lépéssel ({ $move }) a játszmalap hossza { plies }.
analysis-broke-off = A játszmalap itt megszakadt. Az eredménye { $result } volt.
analysis-ended = A játszma itt ért véget: { $result }.
review-chart = A játszma értéke minden féllépés után: fent Világos nyer, lent Sötét
review-best = a legjobb { $move } volt
review-mistake =
    { side } { mistake }.{ $named ->
        [yes] { " " }{ $idea }.
       *[no] { "" }
    }
review-tally =
    { $count ->
        [0] Nincs
       *[other] { $count }
    } hiba · pontos
review-gaps = { $plies } féllépésből { $unknown } ismeretlen
paste-forms = PGN, PlayOK-export, FEN vagy egyszerűen a lépések
paste-file = Vagy nyiss meg egy fájlt
paste-own-rules = Magam választom ki a szabályokat
paste-games = A játszmalap játszmái
paste-kept = A böngészőben megőrzött játszmák
paste-open = Megnyitás
setup-title = Állás felállítása
setup-board = A felállítandó tábla
setup-how = Válassz egy pontot: elsőre világos korong kerül rá, másodikra sötét, harmadikra kiürül.
setup-turn = Lép
setup-white-hand = Világos kézben
setup-black-hand = Sötét kézben
setup-clock = Lépésszámláló
setup-clock-meaning = Féllépések az utolsó ütés vagy lerakás óta
setup-text = Szövegként
setup-start = Kezdőállás
setup-empty = Üres tábla és kezek
why-lines = A táblán lévő változat
why-earlier = Vissza a változatban
why-later = Előre a változatban
why-turning = Fordulópont
why-look = A fordulópont. Figyeld ezeket: { $points }.
why-after = { $move } után

## Train

train-tabs = Edzés
tab-lessons = Leckék
tab-puzzles = Feladványok
tab-daily = Napi
tab-endings = Végjátékok
tab-mistakes = Hibák
tab-openings = Megnyitások
tab-games = Játszmák
tab-class = Szakkör
train-six = Edzés hat koronggal
train-add-mistakes = Hibák hozzáadása játszmafájlból
train-retry = Újra
train-next = Tovább
train-analyse = Az állás elemzése
train-method = Így kell csinálni
train-lessons = Minden lecke
train-lessons-passed = { train-lessons }: { $passed }/{ $all } teljesítve
train-passed = teljesítve
train-solved-count =
    { $count ->
        [0] nincs
       *[other] { $count }
    } megoldva
train-progress = A haladásod
train-afresh = Félreteszem, és újrakezdem
train-choose = Válaszd ki, mit gyakorolsz
wish-theme = Motívum
wish-any = Bármelyik
wish-difficulty = Nehézség
wish-by-rating = Pontszám szerint
wish-phase = Szakasz
wish-men = Korongjaid az övéi ellen
wish-goal = Cél
wish-win = Nyerés
wish-draw = Döntetlen tartása
wish-colour = A színed
wish-no-goal =
    Az edző nem talál { $goal ->
        [win] megnyerhető
        [draw] tartható
       *[both] megnyerhető vagy tartható
    } { $ending } végjátékot.
train-status =
    { $status ->
        [right] Helyes
        [solved] Megoldva
        [slip] Nem ez az
       *[astray] Nem ezt a lépést kértük
    }
train-nothing = Itt nincs mit gyakorolni
train-paused = Az edzés szünetel
train-done-today = Mára kész
train-more-hint = A Tipp gomb többet is elárul.
train-only-mistake = Ez az egyetlen esedékes hiba.
train-unsearched = a játszmáidban nem sikerült hibákat keresni, mert { $cause }
train-gaps = mára nincs ismételendő hiba, de az adatbázis { $count } játszmádat nem fedi le, és azokban lehetnek hibák
train-daily-news =
    A nap feladványát { $streak ->
        [0] már megpróbáltad
       *[other] megoldottad, a sorozatod { $streak } napos
    }. A következő éjfélkor jön.
train-hint-cost =
    A tipp hibának számít, és { $streak ->
        [0] a mai nap nem számít bele a sorozatba
       *[other] megszakítja a sorozatodat ({ $streak } nap)
    }. Megmutassam?
train-link-rules = A link szabályai kimaradnak ({ $cause }).
standing-rating = Pontszám
standing-streak = Napi sorozat
standing-due = Esedékes hibák
progress-unreadable = a böngészőben tárolt haladás olvashatatlan: { $cause }
progress-replace = Lecseréled a pontszámodat ({ $own }) és a számlálóidat a fájléra ({ $theirs })? A játszmák, elemzések és hibák mindkét helyről megmaradnak.
import-unread = ebben a fájlban nincs haladás és játszma sem; olyat adj meg, amelyet az exportálás írt
import-done =
    Importálva: { $progress ->
        [taken] a haladás,{ " " }
        [declined] a hibák,{ " " }
       *[absent] { "" }
    }{ $games } új játszma és { $studies } új elemzés.
import-left-out = Olvashatatlan, ezért kimaradt: { $items }.
import-item =
    { $number }. { $kind ->
        [result] eredmény
        [game] játszma
        [match] folyamatban lévő játszma
        [unfinished] befejezetlen játszma
       *[study] elemzés
    }
import-progress = a haladás ({ $cause })
import-unsaved = A böngésző nem mentett el mindent, ezért tartsd meg a fájlt.

## Openings

book-brief = Egy biztos, próbára tevő lépés neked, és minden különböző válasz.
book-opening = A könyv megnyitása
book-drill = { side } könyvének gyakorlása
book-drill-lines = Változatok gyakorlása ({ $count })
book-lines = A változataid
book-add = Hozzáadás
book-no-lines = Játssz le egy tetszőleges változatot a táblán, és add hozzá. Vagy importálj egy PGN-t.
book-choose = Válaszd ki a színedet és a szabályokat
book-open = A könyv megnyitása
book-after = { $line } után.
book-start = Kezdőállás.
book-plays = A könyv lépése: { $move }
book-over = A játszma véget ért
book-your-moves = A te lépéseid
book-their-moves = { side } lépései
book-remove = Törlés
book-remove-named = { $line } törlése
book-added =
    { $count ->
        [0] Nincs
       *[other] { $count }
    } új változat.
book-unread = a játszmalap innen olvashatatlan: { $fault }

## A player's games

games-here = Ebben a böngészőben játszva
games-none = Itt marad meg minden játszma, amelyet a gép vagy egy barátod ellen befejezel.
games-sum-up = A játszmáim összegzése
games-file = Fájlból
games-forms = PGN, PlayOK-export vagy más játszmalap
games-whose = Kinek a játszmái
games-summary = Összegzés
games-count =
    { $name }: { $done ->
        [yes] { "" }
       *[no] { $count }/
    }{ $all } játszma
games-cut-short = Csonka játszma ({ $number }.): { $fault }.
games-all-cut-short = Összesen { $count } játszma csonka.
games-train = E hibák gyakorlása
chart-results = Eredmények
chart-accuracy = Döntetlent vagy nyerést megtartó lépések
chart-kinds = Hibafajták
chart-losses = A vereségek módja
chart-repeats = Többször is elrontott állások
chart-won = Győzelem
chart-drawn = Döntetlen
chart-lost = Vereség
chart-blockade = Beszorítással
chart-two-men = Két korong maradt
chart-given-up = Feladás vagy idő
chart-last-mistake =
    Utolsó hiba: { $phase ->
        [placing] lerakás
        [sliding] tologatás
       *[ending] végjáték
    }
chart-share = { $percent }% ({ $moves })
chart-better = { $played }? Jobb volt: { $better }.
chart-times = { $count } alkalommal
chart-gaps = Az adatbázis { $count } lépést nem fed le.

## The classroom

class-sheet = Feladatlap és házi feladat
class-intro = Válassz feladványokat. Kapsz egy nyomtatható lapot, és egy linket, amely ugyanezeket nyitja meg a táblán.
class-count = Hány darab
class-make = Feladatlap készítése
class-print = Nyomtatás
class-link = A házi feladat linkje
class-try = Kipróbálom
class-fewer = Ebből a fajtából csak { $count } feladvány van.
class-file = Feladványok fájlból
class-forms = Sanmill-feladványcsomag vagy a `merels puzzles --json` kimenete
class-proved = Mindegyiket ellenőrizzük az adatbázissal, mielőtt megkapod.
class-train = { $count } feladvány gyakorlása
class-all-left-out = Összesen { $count } feladvány marad ki.
class-resume = A legutóbbi sorozat folytatása ({ $number }/{ $count })
set-place = Sorszám: { $number }/{ $count }
set-done = Ez volt az utolsó. { $count } feladatból { $solved } sikerült elsőre.

## Learn

learn-place = Lerakás
learn-place-how = Világos kezd. Felváltva raktok le egy-egy korongot egy üres pontra, amíg mind el nem fogy.
learn-slide = Tologatás
learn-slide-how = Ezután egy korongot egy vonal mentén a szomszédos pontra tolsz. Ha van ugrás, három koronggal bárhová léphetsz.
learn-mills = Malom
learn-mills-how = Három korong egy vonalban malom, és leveszed érte az ellenfél egyik korongját. A malomban álló korongok védettek, amíg van másik.
learn-win-how = Hagyj az ellenfélnek két korongot, vagy szorítsd be úgy, hogy ne tudjon lépni.
learn-draws = A *féllépés* az egyik játékos egy lépése. A játszma döntetlen, ha egy állás harmadszor is előáll, ha 100 féllépés telik el ütés és lerakás nélkül, vagy ha a tizenkétkorongos tábla megtelik.
learn-variants = A *Lasker-malomban* mindkét félnek tíz korongja van, és lerakás helyett bármikor tolhat is. *Előnyadáskor* az egyik fél kevesebb koronggal kezd. Mindkettőt a „További szabályok” alatt találod, új játszma indításakor.
learn-controls = Kattintással, koppintással vagy húzással léphetsz. Billentyűzettel: Tab a tábláig, aztán a nyilak és az `Enter`, vagy írd be a pont nevét, például `d2`. Az `Esc` elveti a félkész lépést.
learn-notation = A lépések jelölése
learn-notation-place = Korongot rak le a d2 pontra. A betű az oszlop balról, a szám a sor alulról.
learn-notation-slide = A d2 korongja a d3 pontra lép vagy ugrik.
learn-notation-capture = Ugyanez, de malmot zár, és leveszi az a1 korongját.
learn-notation-mistake = Lépés után: megváltoztatja az eredményt. Két jel azt jelenti, hogy nyert állást ront vesztettre.
learn-signs = `N13` `=` `V8`
learn-notation-value = Legjobb játék esetén a lépés 13 féllépésben nyer, döntetlent ér, illetve 8 féllépésben veszít.
learn-notation-ending = Végjáték hat koronggal négy ellen.
learn-strategy = Így lehet nyerni
learn-strategy-intro = Öt gondolat, mindegyik olyan állásban, ahol eldönti a játszmát. Minden érték pontos.
learn-ideas = Az edző motívumai
learn-puzzles-on = Feladványok: { $theme }
learn-open = Megnyitás a táblán
about-open-mill = Két korong egy vonalban a következő lépésben üt, ha egy harmadik eléri az üres pontot. Mindenekelőtt ezeket keresd.
about-two-threats = Egy lépés két ponton is malommal fenyeget. Egyetlen lépéssel nem védhető ki mindkettő.
about-unstoppable-mill = Tologatáskor a fenyegetés korongot nyer, ha az üres pont mellett nem áll ellenfél. Ugyanígy az a kinyitott malom is, amelybe senki sem léphet be.
about-running-mill = Egy korong az egyik malomból a másikba lép, és minden lépésben üt.
about-penned-in = A szabad szomszéd nélküli korong se nem támad, se nem véd, és aki nem tud lépni, vesztett.
about-zugzwang = Passzolni nem lehet. Ha minden lépés felad valamit, maga a lépés kötelezettsége veszít.
about-wrong-man = Azt a korongot vedd le, amelyik a legtöbbet fenyeget vagy véd. Bármelyik másik kiszabadíthatja az ellenfelet.
about-flying-too-soon = Három korong bárhová ugorhat, négy nem. Nyiss két malmot, mielőtt leveszed a negyediket.
about-missed-mill = Némelyik malom ráér. Másokat kivédenek vagy szétvernek, ha nem zárod be azonnal.
about-which-mill = Ha két malom fenyeget, még mindig te választasz. Azt védd ki, amelyik új fenyegetést hozna.
about-early-mill = Az első malom gyakran a játszmába kerül. Három korongot köt egy vonalhoz, miközben az ellenfél terjeszkedik.
about-crossings = A b4, d2, d6 és f4 pontról négy irányba lehet lépni, a sarokból csak kettőbe.
about-room = Számold meg, hány lépése van a két félnek. Akinek elfogynak, annak engednie kell.
guide-title-crossings = Foglald el a kereszteződéseket
guide-text-crossings = A sarokban álló korongnak két útja van. Ahol a vonalak találkoznak, három vagy négy, és ugyanennyit zár el. Itt csak a d3 kereszteződés tartja a játszmát. Minden sarok veszít.
guide-title-mobility = A mozgástér többet ér a korai malomnál
guide-text-mobility = A korai malom levesz egy korongot, de hármat összezsúfol a tieid közül. Világos a b4 ponton malmot zárhat, de bármelyik korongot veszi is le, a játszma csak döntetlen. A c2 terjeszkedés nyer: második malommal fenyeget a d2 ponton, és Sötét nem védheti ki mindkettőt.
guide-title-swing = A csiki-csuki
guide-text-swing = A játék legerősebb alakzata az a korong, amely az egyik malomból kilépve bezár egy másikat. A c5 korongja a c4 pontra lép és vissza, és minden lépésben üt. Ha másik korong kerül a c4 pontra, oda a csiki-csuki, és a játszma is.
guide-title-pen = Szorítsd be őket
guide-text-pen = Aki nem tud lépni, vesztett, akárhány korongja van. A sarokban álló korongokat a legkönnyebb beszorítani. d6-d7 után Sötét egyetlen lépése g4-g1, és f4-g4 bezárja az utolsó ajtót. Világos malom nélkül nyer.
guide-title-flying = Az ugrós végjáték
guide-text-flying = Három korong ugorhat, így az egyszerű fenyegetést mindig kivédik. Keresd azt a pontot, ahol két vonalad metszi egymást. A d2 pontról Világos az f2 és a d3 ponton is fenyeget, és Sötét csak az egyiket védheti. Az egyszerű fenyegetés, például d7-d3, veszít.

## The static site

site-offline = Offline
site-downloads = Letöltések
site-not-now = Most nem
site-fetch = Letöltés
site-later = Később
site-reload = Újratöltés
site-consent = Ez a tárhely csak egész fájlokat küld az adatbázisból. A pontos játékhoz most { $now } MB kell, összesen legfeljebb { $all } MB.
site-fetching = Az adatbázis letöltése
site-so-far = eddig { $size } MB
site-not-kept =
    { $trouble ->
        [full] A böngésző tárhelye megtelt
       *[refused] A böngésző nem engedi az adatbázis tárolását
    }, ezért a következő látogatáskor újra le kell tölteni.
site-new-version = Elkészült egy új verzió. A játszmáid megmaradnak.
site-new-version-unsaved = Elkészült egy új verzió. Újratöltéskor a legutóbbi munkád elvész, ezért előbb mentsd fájlba.
site-damaged-part = { $path } sérülten érkezett, vagy a böngésző túl régi hozzá
site-unreachable = az oldal nem érhető el
site-host-status = a tárhely válasza { $status } erre: { $path }
site-changed = { $path } a tárhelyen sérült, vagy másik verzióhoz tartozik
site-no-tables = ezen az oldalon nincs meg hozzá az adatbázis
site-cut-off =
    { $online ->
        [yes] megszakadt a kapcsolat
       *[no] nincs internetkapcsolat
    }, és az ehhez kellő adatbázis nincs ezen az eszközön
site-declined = nem kérted az ehhez kellő adatbázis letöltését. Az oldal tetején az Offline gombbal még megteheted
site-disk-full = a böngésző nem tudja tárolni ezt: { $path }; talán megtelt a lemez
site-engine-stopped = a motor leállt ({ $cause })
site-engine-unloaded = nem sikerült betölteni
offline-title = Játék internet nélkül
offline-intro = Itt minden a te eszközödön fut. Egy játszma csak azt a néhány darabot tölti le az adatbázisból, amelyre szüksége van. Ha mindent letöltesz, a Mesternek és az elemzésnek nem kell kapcsolat.
offline-install = Telepítés alkalmazásként
offline-by-menu = Alkalmazásként a böngésző menüjében telepítheted: „Telepítés” vagy „Hozzáadás a kezdőképernyőhöz”.
offline-install-first = Ha alkalmazásként szeretnéd, előbb telepítsd: „Megosztás”, majd „Főképernyőhöz adás”. Az alkalmazásnak saját tárhelye van, és nem kapja meg sem az itt tárolt adatbázist, sem a játszmákat.
offline-progress = Adatbázis ezen az eszközön
offline-keep = Minden letöltése
offline-stop = Leállítás
offline-remove = Az adatbázis törlése
offline-removed = Az adatbázis törölve.
offline-done = Minden megvan. Az oldal mostantól kapcsolat nélkül is működik.
offline-not-lasting = A böngésző helyszűke esetén így is törölheti, a Safari pedig hét látogatás nélküli nap után törli is.
offline-trouble =
    { $trouble ->
        [full] a böngésző tárhelye megtelt. Szabadíts fel helyet az eszközön, és próbáld újra
       *[refused] a böngésző semmit sem enged tárolni. Ennek oka lehet a privát ablak vagy a HTTPS hiánya
    }
offline-broke-off = a kapcsolat megszakadt. Ami megérkezett, megmarad
offline-no-page = az adatbázis megvan, de magát az oldalt nem sikerült tárolni
offline-outdated = Ebben a verzióban az adatbázis egy része új. A letöltött rész továbbra is működik, az újat pedig az Offline gomb tölti le.
offline-all = A teljes adatbázis ({ $all } MB) ezen az eszközön van.
offline-some =
    A szükséges { $all } MB-ból { $any ->
        [yes] { $kept } MB van
       *[no] még semmi sincs
    } ezen az eszközön.
offline-pieces = A játszmáidhoz kellő darabokból { $size } MB van meg.
offline-earlier = A korábbi verzió fájljai szolgálnak, amíg a többi megérkezik.

## The terminal's board. Its dialogs hold 63 characters a line, and the players' lines 31.

terminal-too-small = A táblához { $columns } oszlop és { $rows } sor kell. Kilépés: q.
terminal-key =
    { $use ->
        [hint] tipp
        [play] lépd
        [undo] vissza
        [values] érték
        [review] elemzés
        [resign] feladás
        [new] új
        [save] mentés
        [open] nyitás
        [help] súgó
        [start] indítás
        [back] vissza
        [confirm] rendben
        [cancel] mégse
        [on] előre
        [mistake] következő hiba
        [show-why] miért
        [close] bezárás
        [turning] fordulópont
        [other] másik változat
        [next] következő
        [more] más gyakorlat
        [restart] elölről
        [retry] újra
        [why] miért
        [again] újra
       *[quit] vége
    }
terminal-new-game = merels: új játszma
terminal-rules =
    { $lasker ->
        [yes] Minden lépésben lerakhatsz vagy eltolhatsz egy korongot.
       *[no] Felváltva rakjátok le a korongokat, aztán tologatjátok őket.
    }
    Három egy vonalban: malom, és leveszel egy ellenséges korongot.
    { $mills ->
        [always] Bármelyik korong levehető.
        [never] Malomban álló korong soha nem vehető le.
       *[last-resort] Malomból csak akkor üthetsz, ha mind malomban áll.
    }
    Két koronggal vagy lépés nélkül vesztesz.{ $flying ->
        [yes] { " " }Hárommal ugorhatsz.
       *[no] { "" }
    }
terminal-keys =
    Kattints vagy húzz; vagy nyilak, Tab, majd Enter; vagy írd be:
    d2, d2-d3 vagy d2-d3xa1, majd Enter. Az Esc elveti a lépést.
    A listákat a görgő, a PgUp és a PgDn lapozza.
terminal-marks =
    <W> kijelölt   * ide léphet   xBx levehető   # tilos
    (W) utolsó lépés   (x) levett korong   { $hint } tipp: p meglépi
    Értékek:  + nyer   = döntetlen   - veszít   ? nem biztos
terminal-variant = A szabályok: { $rules }.
terminal-list =
    { $values ->
        [yes] Értékek
       *[no] Lépések
    } { $more ->
        [yes] (PgDn: tovább){ " " }
       *[no] { "" }
    }
terminal-you = te
terminal-stand-in = Nehéz, a Mester helyett
terminal-men = kéz { $hand }, tábla { $men }, levéve { $lost }
terminal-last-move = Utolsó lépés: { $move }
terminal-repeated = Ismétlés: harmadszor döntetlen
terminal-draw-clock = Ütés nélkül: { $clock }/{ $limit } féllépés
terminal-looking-up = Keresés...
terminal-save-as = Mentés:
terminal-open = Megnyitás:
terminal-choose = Válassz a nyilakkal vagy az egérrel.
terminal-won = { side } nyert, { $score }: { $ending }.
terminal-drawn = Döntetlen: { $ending }.
terminal-thinks = { side } gondolkodik...
terminal-take-another = { side } még egy korongot levesz: válassz egy x jelűt.
terminal-take-each = { side } minden malomért levesz egy korongot: válassz egy x jelűt.
terminal-take = { side } malmot zárt: vegyél le egy x jelű korongot.
terminal-move-man = { side } { $point } korongjával lép: válassz egy megjelölt pontot.
terminal-move-banned = { side } lép, de nem rögtön vissza ({ $move }).
terminal-place-or-move = { side } lerak vagy eltol egy korongot.
terminal-place = { side } lerak egy korongot.
terminal-fly = { side } bármelyik üres pontra ugorhat.
terminal-move = { side } lép egy koronggal.
terminal-not-kept = Ez a játszma nem marad meg gyakorláshoz: { $cause }.
terminal-review-later = A játszmát a vége után lehet kiértékelni.
terminal-hint = Tipp: { $move } ({ $source }). A p billentyű meglépi.
terminal-hint-source =
    { level-title }{ $tables ->
        [missing] , adatbázis nélkül
        [damaged] , mert az adatbázis sérült
       *[sound] { "" }
    }: { $score }
terminal-seeking-hint = Tipp keresése...
terminal-over = A játszma véget ért. w: kiértékelés, n: új játszma, u: lépés visszavonása.
terminal-computers-turn = A gép következik.
terminal-place-instead = Válaszd ki újra a pontot, ha oda raknál korongot.
terminal-no-undo = Nincs mit visszavonni.
terminal-resigned = u: mégis folytatod, w: kiértékelés, n: új játszma.
terminal-ask-help = A billentyűket és a szabályokat a ? mutatja meg.
terminal-file-keys = Enter: rendben, Ctrl-U: a név törlése, Esc: mégse.
terminal-saved = Elmentve. Újra megnyithatod az o billentyűvel, vagy így: `merels play --from { $file }`.
terminal-file-exists = Ez a fájl már létezik. Újabb Enter felülírja; vagy adj másik nevet.
terminal-file-unnamed = Adj meg egy fájlnevet a mentéshez.
terminal-not-saved = Nem sikerült a mentés ide: { $file } ({ $cause }).
terminal-no-table = Ez az állás nincs benne az adatbázisban. Így készítheted el: `{ $command }`.
terminal-hard-stands-in = A Mester helyett a Nehéz játszik.
terminal-master-back = Az adatbázis újra lefedi a játszmát, így a Mester folytatja.

## The terminal's menu. A label holds 12 characters.

terminal-label =
    { $question ->
        [game] Játék
        [white] Világos
        [black] Sötét
        [flying] Ugrás
        [level] Szint
       *[seat] A színed
    }
terminal-game =
    { $name ->
        [six] hat
        [twelve] tizenkettő
        [lasker] Lasker
        [morabaraba] Morabaraba
        [five] öt
        [ten] tíz
        [eleven] tizenegy
        [old-german] régi-német
        [sanmill-twelve] Sanmill-12
        [sanmill-morabaraba] Sanmill-Morabaraba
        [sanmill-lasker] Sanmill-Lasker
        [nine] kilenc
       *[other] { $name }
    }
terminal-switch =
    { $on ->
        [yes] be
       *[no] ki
    }
terminal-both-sides = mindkettő
terminal-start = Indítás
terminal-about-game = { $title }: { $difference }.
terminal-about-unnamed = Ezeknek a szabályoknak nincs nevük.
terminal-about-men = Előnyadáshoz az erősebb játékos kapjon kevesebb korongot.
terminal-about-flying = Az utolsó három korongod bármelyik üres pontra ugorhat.
terminal-about-seat = Világos kezd. Mindkettő: ketten játszotok egy gépnél.
terminal-rating = A pontszámod { $rating }. Következő ellenfélnek ajánlott: { level-title }.
terminal-difference-nine = a szokásos játék
terminal-difference-six = hat korong, ugrás nélkül
terminal-difference-twelve = tizenkét korong, átlókkal
terminal-difference-lasker = tíz korong, lerakás vagy lépés
terminal-difference-morabaraba = tizenkettő, egy tilalom, gyors döntetlen
terminal-difference-five = öt korong, ugrás nélkül
terminal-difference-ten = tíz korong
terminal-difference-eleven = tizenegy korong, átlókkal
terminal-difference-old-german = malomból soha nem lehet ütni
terminal-difference-sanmill-twelve = a teli tábla vereség
terminal-difference-sanmill-morabaraba = Morabaraba, még gyorsabb döntetlen
terminal-difference-sanmill-lasker = ugrás csak üres kézzel

## The terminal's review and trainer

terminal-reviewing = A játszma kiértékelése...
terminal-best-play = Legjobb játék esetén: { $value }.
terminal-mistakes = { side }: { $count } hiba.
terminal-unvalued = Néhány féllépésnek nincs értéke.
terminal-ply =
    Féllépés: { $ply }/{ $plies }{ $ply ->
        [0] { "" }
       *[other] , { side } lépése { $move }
    }
terminal-turning-point = A fordulópont: lásd a !o! jeleket.
terminal-standing =
    Pontszám { $rating }
    Feladványok { $puzzles }
    Napi sorozat { $streak }
    Végjátékok { $endings }
    Megnyitások { $openings }
    Esedékes hibák { $mistakes }
    Esedékes változatok { $lines }
terminal-solved = Megoldva.
terminal-thinking = Gondolkodom...
terminal-wrong = Nem ez az.
terminal-courses = Gyakorlás: { $courses }
terminal-six-men = Hat koronghoz nem kell adatbázis: `merels train --men 6`.
terminal-progress-unsaved = A haladásod nincs elmentve: { $cause }.

## What `analyze` prints

terminal-side-men =
    { side }: { $men } a táblán{ $hand ->
        [0] { "" }
       *[other] , { $hand } kézben
    }
terminal-clock = Ütés nélkül: { $clock }/{ $limit } féllépés
terminal-value = { to-move-value }.
terminal-over-won = A játszma véget ért: { side } nyert ({ $ending }).
terminal-over-drawn = A játszma véget ért: döntetlen ({ $ending }).
terminal-without-draw-rules = A döntetlenszabályok nélkül: { outcome } { $plies } féllépésben.
terminal-legend = A kockázat és a nyomás azt becsli, mekkora eséllyel rontja el a döntetlent három lépésen belül a lépő fél, illetve az ellenfele.
terminal-best-line = Legjobb változat: { $moves }
terminal-legal-moves = Szabályos lépések: { $moves }
terminal-unknown-moves = Ismeretlen értékű lépések: { $moves }
terminal-also = ugyanígy: { $moves }
terminal-turning-board = A fordulópont { $line } után; figyeld ezeket: { $points }
terminal-why-line =
    { $loses ->
        [yes] Cáfolat
       *[no] Változat
    }: { $line }

## What `review` prints

terminal-game-heading = { $number }. játszma: { $white } – { $black }
terminal-named-side = { $name } ({ side })
terminal-not-read = Olvashatatlan: { $fault }
terminal-not-read-from = Innen olvashatatlan: { $fault }
terminal-start-position = Kezdőállás: { $position }  ({ $value })
terminal-end-position = Végállás: { $position }
terminal-column =
    { $column ->
        [ply] sz.
        [side] fél
        [move] lépés
       *[value] érték utána
    }
terminal-mistake = { mistake }; jobb volt: { $best } ({ $value })
terminal-line = változat: { $line }
terminal-why = miért: { $text }
terminal-result = Eredmény: { $score }, { $ending }
terminal-no-result =
    Eredmény: *, a játszma nem ért véget{ $why ->
        [cut] { " " }ott, ahol az olvasás megszakad
        [claimed] ; a játszmalap szerint { $claimed }
       *[open] { "" }
    }
terminal-side-unvalued = { $name }: { plies }, egyik sincs értékelve
terminal-side-summary =
    { $name }: { plies }{ $unknown ->
        [0] { "" }
       *[other] { " " }({ $unknown } nincs értékelve)
    }, { $count ->
        [0] hiba nélkül
       *[other] { $count } hiba (féllépés: { $at })
    }{ $judged ->
        [yes] ; { $accuracy }
       *[no] { "" }
    }
terminal-retry = Az utolsó hibát így próbálhatod újra: `{ $command }`.
terminal-chart-draw = döntetlen
terminal-results =
    { $name }: { $games } játszma; { $won } győzelem, { $drawn } döntetlen, { $lost } vereség{ $unfinished ->
        [0] { "" }
       *[other] , { $unfinished } befejezetlen
    }.
terminal-losses = Vereségek: { $blockades } beszorítással, { $captures } két koronggal, { $others } feladással vagy időre.
terminal-phase =
    { $phase ->
        [placing] lerakás
        [sliding] tologatás
       *[ending] végjáték
    }
terminal-phase-count = { terminal-phase } { $count }
terminal-last-mistakes = Az utolsó hibájuk szakaszonként: { $phases }.
terminal-mistake-count = { $count } hiba
terminal-others = Egyéb
terminal-repeats = { $count } állást rontottál el többször is, a tükörképeket is számítva
terminal-repeat = { $played }? jobb: { $better }

## What `puzzles`, `book` and `train` print

terminal-puzzle =
    { $number }. { task }.{ $placing ->
        [yes] { " " }{ in-hand }.
       *[no] { "" }
    } Nehézség: { $difficulty }.
terminal-seed = a --seed { $seed } újra ezeket a feladványokat adja
terminal-from-stock = nincs adatbázis, ezért ezek a beépített feladványok közül valók
terminal-homework = ugyanezek házi feladatként: { $link }
terminal-proved = { $all } feladványból { $count } igazolva
terminal-book =
    { side } könyve, { $rules }.
    Minden sorban { other } egy lépése és a válaszod áll; ? után a cáfolat.
terminal-begin-with = Kezdd így: { $move }.
terminal-transposes = lépéscsere
terminal-seeking-mistakes = hibák keresése { $count } játszmában
terminal-found-mistakes = { $count } ismételendő hiba, ebből { $new } új
terminal-lines-removed = { $count } változat törölve
terminal-lines-added = { $count } változat hozzáadva
terminal-some-unknown = néhány érték ismeretlen: { $cause }
