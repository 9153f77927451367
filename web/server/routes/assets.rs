//! The page's files, which are built into the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;
use merels_language::{Catalogue, Language, say};
use rust_embed::Embed;
use tower_http::compression::CompressionLayer;

#[derive(Embed)]
#[folder = "page/"]
struct Page;

/// The media type of a file that is served as it is. The HTML is first put together as one page,
/// and the files for the type checker are not served at all.
fn media_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')? {
        (_, "js") => Some("text/javascript; charset=utf-8"),
        (_, "css") => Some("text/css; charset=utf-8"),
        (_, "svg") => Some("image/svg+xml"),
        (name, "json") if name != "tsconfig" => Some("application/json"),
        _ => None,
    }
}

fn text(path: &str) -> String {
    let file = Page::get(path).expect("the file is built in");
    String::from_utf8_lossy(&file.data).into_owned()
}

fn option(catalogue: &'static Catalogue) -> String {
    let tag = &catalogue.tag;
    let name = say!(Language(catalogue), "language-name");
    format!(r#"<option value="{tag}" lang="{tag}">{name}</option>"#)
}

/// `index.html`, with the languages and the templates of all screens in it.
fn index() -> String {
    let screens = Page::iter().filter(|path| path.starts_with("screens/"));
    let templates: String = screens.map(|path| text(&path)).collect();
    let options: String = Catalogue::all().iter().map(option).collect();
    text("index.html")
        .replace("<!-- languages -->", &options)
        .replace("<!-- screens -->", &templates)
}

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut routes = Router::new().route("/", get(Html(index())));
    for path in Page::iter() {
        if let Some(media_type) = media_type(&path)
            && let Some(file) = Page::get(&path)
        {
            let response = ([(CONTENT_TYPE, media_type)], file.data);
            routes = routes.route(&format!("/{path}"), get(response));
        }
    }
    for catalogue in Catalogue::all() {
        // It is made on request, since a visitor needs only one.
        let response = async || ([(CONTENT_TYPE, "application/json")], catalogue.for_page());
        routes = routes.route(&format!("/languages/{}.json", catalogue.tag), get(response));
    }
    routes.layer(CompressionLayer::new())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_served_but_the_html_and_those_for_the_type_checker() {
        for path in Page::iter() {
            let is_left_out = [".html", ".d.ts", "tsconfig.json"]
                .iter()
                .any(|end| path.ends_with(end));
            assert_eq!(media_type(&path).is_none(), is_left_out, "{path}");
        }
    }
}
