<bulletml><action label="top"><fire><speed>3</speed><bullet/></fire></action></bulletml>
