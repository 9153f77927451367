//! The page's files, which are built into the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;

macro_rules! file_text {
    ($name:literal) => {
        include_str!(concat!("../page/", $name))
    };
}

macro_rules! files {
    ($($name:literal)*) => { &[$((concat!("/", $name), file_text!($name))),*] };
}

const TEMPLATES: &[(&str, &str)] = files! {
    "screens/shared.html" "screens/play.html" "screens/analyse.html" "screens/friend.html" "screens/learn.html"
    "screens/train.html"
};

const FILES: &[(&str, &str)] = files! {
    "main.js" "api.js" "dom.js" "learn.js" "links.js" "panel.js" "rules.js" "rules-fields.js" "storage.js"
    "store.js" "task.js" "words.js" "play/match.js" "play/new-game.js" "play/screen.js"
    "analyse/open.js" "analyse/paste.js" "analyse/review.js" "analyse/score.js" "analyse/screen.js" "analyse/setup.js"
    "analyse/shelf.js" "analyse/steps.js" "analyse/study.js" "analyse/tree.js" "analyse/values.js"
    "board/board.js" "board/drawing.js" "board/keys.js" "board/men.js" "board/picker.js" "board/table.js"
    "friend/follow.js" "friend/game.js" "friend/invite.js" "friend/seats.js"
    "friend/list.js" "friend/moving.js" "friend/status.js" "styles/friend.css"
    "train/book.js" "train/charts.js" "train/frame.js" "train/games.js" "train/played.js" "train/progress.js"
    "train/screen.js" "train/standing.js" "why.js" "styles/train.css"
    "styles/base.css" "styles/board.css" "styles/controls.css" "styles/panel.css" "styles/screens.css"
    "styles/grain.svg" "icon.svg" "lessons.json"
};

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/json",
    }
}

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let templates: String = TEMPLATES.iter().map(|(_, text)| *text).collect();
    let page = Html(file_text!("index.html").replace("<!-- screens -->", &templates));
    FILES.iter().fold(
        Router::new().route("/", get(page)),
        |routes, &(path, text)| routes.route(path, get(([(CONTENT_TYPE, media_type(path))], text))),
    )
}
