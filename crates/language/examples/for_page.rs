//! Prints each catalogue as the page reads it, one a line. The site and the npm package are built
//! with this.

use merels_language::Catalogue;

fn main() {
    for catalogue in Catalogue::all() {
        println!("{}", catalogue.for_page());
    }
}
