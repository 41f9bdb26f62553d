relations: {}
