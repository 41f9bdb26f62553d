/* Loads a convolution, and pools over the same window. */
#include <stdio.h>

#include "conv.gen.h"
#include "pool.gen.h"

int main(void)
{
    const shapec_str layer = SHAPEC_STR("{window: {size: 3}, filters: 16}");
    nn_conv conv;
    nn_pool pool = NN_POOL_INIT;
    char line[100];

    if (nn_conv_from_yaml(&conv, layer.data, layer.size, NULL, NULL))
        return 1;
    pool.window = conv.window;
    if (nn_pool_validate(&pool, NULL))
        return 1;
    nn_pool_to_yaml(&pool, line, sizeof line);
    puts(line);
    return 0;
}
