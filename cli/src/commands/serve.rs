//! `merels serve`

use crate::context::Context;
use crate::exit::{self, Doing, Failure, Result, Status};
use merels_api::Settings;
use merels_server::{Capacity, Lobby, Server, Site, WebAddress};
use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen. 0.0.0.0:9624 lets your network in; port 0 picks a free one
    #[arg(
        long,
        value_name = "ADDR:PORT",
        default_value = "127.0.0.1:9624",
        value_parser = parse_listen
    )]
    listen: SocketAddr,
    /// The page's address behind a reverse proxy, for the links to friends
    #[arg(long, value_name = "URL")]
    public_url: Option<WebAddress>,
    /// Let the pages of this site, or of any with '*', call the API. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = parse_origin)]
    allow_origin: Vec<String>,
    /// The database of games between friends [default: games/PORT.redb in the platform's data
    /// folder]
    #[arg(
        long,
        value_name = "FILE",
        env = "MERELS_GAMES",
        hide_env_values = true
    )]
    games: Option<PathBuf>,
}

fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    let addresses = text.to_socket_addrs().into_iter().flatten();
    addresses
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or("give an address and a port, as in 127.0.0.1:9624")
}

fn parse_origin(text: &str) -> Result<String, &'static str> {
    if text == "*" {
        Ok(text.to_owned())
    } else {
        text.parse().map(|address: WebAddress| address.origin())
    }
}

fn warn(message: &str) {
    exit::warn(message);
}

fn open_games(file: &Path) -> Result<Lobby> {
    let what = format!(
        "cannot keep games in {}; name another file with --games",
        file.display()
    );
    Lobby::open(file, warn).map_err(Failure::other).doing(what)
}

/// Opens the database that is named after the port. A link to a game holds the port, so the game is
/// found again whichever other servers are running.
///
/// The port that was `asked` for is tried first. If that was 0, the system has `given` another,
/// which is tried next.
fn open_games_of_port(asked: u16, given: u16) -> Result<Lobby> {
    let folder = merels_local::data_folder()?.join("games");
    let open = |port| open_games(&folder.join(format!("{port}.redb")));
    match open(asked) {
        Err(_) if asked != given => open(given),
        result => result,
    }
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let address = args.listen;
    let listener = TcpListener::bind(address).doing(format!(
        "cannot listen on {address}; choose another address with --listen"
    ))?;
    let site = Site {
        address: listener.local_addr()?,
        public_url: args.public_url,
        guests: args.allow_origin,
    };
    let lobby = match &args.games {
        Some(file) => Ok(open_games(file)?),
        None => open_games_of_port(args.listen.port(), site.address.port())
            .map_err(|error| format!("{error}")),
    };

    // The program that started the server may close the pipe once it has the address. So a failed
    // write is no reason to stop serving.
    let _ = writeln!(io::stdout(), "{}", site.local_url());
    match site.shared_url() {
        Some(url) => exit::warn(format_args!("friends can reach it at {url}")),
        None => exit::warn("to let friends on your network in, add --listen 0.0.0.0:9624"),
    }
    if let Err(cause) = &lobby {
        exit::warn(format_args!("games between friends are off: {cause}"));
    }
    let settings = Settings {
        rules: context.choice,
        metric: context.metric,
    };
    let threads = rayon::current_num_threads();
    let capacity = Capacity::claim(threads);
    if capacity.is_reduced() {
        let connections = capacity.connections();
        exit::warn(format_args!(
            "the limit on open files leaves room for {connections} connections; see ulimit -n"
        ));
    }
    let tables = context.tablebase();
    let server = Server {
        site,
        tables,
        settings,
        lobby,
        threads,
        capacity,
        warn,
    };
    merels_server::run(listener, server)?;
    Ok(Status::Done)
}
