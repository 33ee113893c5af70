<bulletml><action label="top"><fire><speed>30</speed><bullet/></fire></action></bulletml>
