create table cost_centre (name varchar(100) primary key, is_open boolean not null);
create table refund (order_id bigint not null, amount decimal(12, 2) not null);
create table allowance (username varchar(100) primary key, tokens bigint not null);
