// Shapes and paddings as graph compilers write them in C++. Their arithmetic is not checked.
#include "sides.h"

#include <optional>
#include <stdexcept>
#include <vector>

namespace
{

using Dimension = std::optional<uint32_t>;

class Shape
{
  public:
    explicit Shape(size_t rank) : dims_(rank)
    {
    }
    size_t rank() const
    {
        return dims_.size();
    }
    Dimension &dim(size_t axis)
    {
        return dims_.at(axis);
    }
    const Dimension &dim(size_t axis) const
    {
        return dims_.at(axis);
    }

    std::optional<uint64_t> num_elements() const
    {
        uint64_t product = 1;
        for (const Dimension &dim : dims_) {
            if (!dim)
                return std::nullopt;
            product *= *dim;
        }
        return product;
    }

  private:
    std::vector<Dimension> dims_;
};

struct Padding {
    std::vector<uint32_t> front, back;

    Shape output_shape(const Shape &input) const
    {
        if (input.rank() != front.size())
            throw std::invalid_argument("the ranks differ");
        Shape output(input.rank());
        for (size_t axis = 0; axis < input.rank(); axis++)
            if (input.dim(axis))
                output.dim(axis) = front.at(axis) + *input.dim(axis) + back.at(axis);
        return output;
    }
};

std::vector<Shape> shapes;
std::vector<Padding> pads;

} // namespace

void copy_samples_to_vectors()
{
    for (const loco_padding_nd &pad : paddings)
        pads.push_back({{pad.front, pad.front + pad.rank}, {pad.back, pad.back + pad.rank}});
    for (const loco_tensor_shape &input : inputs) {
        Shape &shape = shapes.emplace_back(input.rank);
        for (size_t axis = 0; axis < input.rank; axis++)
            shape.dim(axis) = static_cast<uint32_t>(input.dims[axis]);
    }
}

uint64_t pad_with_vectors(size_t rounds)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < rounds; i++) {
        const Shape padded = pads[i % SAMPLES].output_shape(shapes[i % SAMPLES]);
        BENCH_ESCAPE(&padded);
        sum += padded.num_elements().value_or(0);
    }
    return sum;
}
