/* Reads a server's configuration, and prints that of a client for it. */
#include <stdio.h>
#include <string.h>

#include "client.gen.h"
#include "server.gen.h"

int main(int argc, char **argv)
{
    const char *config = argc > 1 ? argv[1] : "listen: {host: localhost}";
    net_server server;
    net_client client = NET_CLIENT_INIT;
    char yaml[400];

    if (net_server_from_yaml(&server, config, strlen(config), NULL, NULL) != SHAPEC_OK ||
        net_client_set_remote(&client, &server.listen) != SHAPEC_OK)
        return 1;
    net_client_to_yaml(&client, yaml, sizeof yaml);
    puts(yaml);
    return 0;
}
